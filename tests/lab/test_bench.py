import os
import re

import pytest

PEERS = os.environ.get("FACE_KIOSK_PEERS")


def test_the_site_benchmark_measures_in_a_folder_of_its_own(run, tmp_path, capfd):
    printed = run("bench", "site", "--people", 20, "--days", 2, "--only", "gallery", "--only", "launch").stdout
    assert float(re.search(r"Search 21 people: ([\d.]+) ms", printed)[1]) > 0
    assert "Launch to the first name" in capfd.readouterr().out
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(not PEERS, reason="needs FACE_KIOSK_PEERS")
def test_the_rival_runs_on_the_same_photos(run, photos):
    lines = run("bench", "folder", "--peers", PEERS, photos("s05", 1)[0].parent.parent).stdout.splitlines()
    assert [re.match(r"(\w+), 130 photos: .* OpenCV: ", line)[1] for line in lines] == ["import", "identify"]
