import numpy as np
import onnx
import pytest

from kiosk.arrays import unit
from kiosk.catalogue import load_catalogue
from kiosk.folders import RESOURCES
from kiosk.matching.decision import Verdict, decide
from kiosk.matching.gallery import Candidate, Gallery
from kiosk.matching.metrics import Metric
from kiosk.matching.scanning import Block, rough_scores


@pytest.mark.parametrize("seed", range(4))
def test_search_equals_brute_force_through_adds_and_removals(seed, monkeypatch):
    monkeypatch.setattr("kiosk.matching.gallery.BLOCK_SIZE", 1000)
    rng, held = np.random.default_rng(seed), {}
    gallery = Gallery(Metric("euclidean"), lambda people: [(p, v) for p in people for v in held[p]])
    for step in range(30):
        centres = rng.normal(size=(40, 1, 512))
        new = {f"{step}-{n}": unit(c + rng.normal(size=(rng.integers(1, 21), 512))) for n, c in enumerate(centres)}
        held |= new
        gallery.add((person, vector) for person in new for vector in new[person])
        gone = list(rng.choice(list(held), 15, replace=False))
        gallery.remove(gone)
        held = {person: vectors for person, vectors in held.items() if person not in gone}
        probe = unit(centres[0, 0] * (step % 2) + rng.normal(size=512))
        expected = sorted(((float((vectors @ probe).max()), person) for person, vectors in held.items()), reverse=True)[
            :5
        ]
        found = gallery.search(probe)
        assert [c.person for c in found] == [person for _, person in expected]
        assert [c.score for c in found] == pytest.approx([score for score, _ in expected], abs=1e-5)
        assert len(gallery) == len(held)
        assert gallery.may_reach(probe, expected[-1][0]) >= {person for _, person in expected}
        assert gallery.may_reach(probe, expected[0][0] + 0.02) == set()


@pytest.mark.parametrize("dimensions", [3, 128, 509, 512])
@pytest.mark.parametrize("shape", [np.sign, np.abs, np.positive, lambda x: x**5], ids=["flat", "+", "normal", "peaked"])
def test_rounding_never_reorders_scores_by_more_than_the_slack(shape, dimensions):
    """Flat vectors have every number at full scale, where a 16-bit sum would overflow."""
    vectors = unit(shape(np.random.default_rng(0).normal(size=(1001, dimensions))))
    for probe in vectors[:20]:
        rough, slack = rough_scores(probe, [Block.of(vectors[:700]), Block.of(vectors[700:])])
        in_true_order = rough[np.argsort(vectors @ probe)]
        assert (np.maximum.accumulate(in_true_order) - in_true_order).max() < slack < 0.25 * rough.max()


def test_a_gallery_that_was_emptied_finds_nobody_and_fills_again():
    vector = unit(np.arange(512.0))
    gallery = Gallery(Metric("cosine"), lambda people: [(person, vector) for person in people])
    gallery.add([("ada", vector)])
    gallery.remove(["ada"])
    assert gallery.search(vector) == {}
    gallery.add([("bo", vector)])
    assert [candidate.person for candidate in gallery.search(vector)] == ["bo"]


def test_the_scan_file_is_this_graph():
    source = """<ir_version: 8, opset_import: ["" : 13]>
    scan (uint8[dimensions] probe, int8[dimensions, vectors] codes) => (int32[vectors] dots) {
        dots = MatMulInteger(probe, codes)
    }"""
    assert onnx.load(RESOURCES / "scan.onnx") == onnx.parser.parse_model(source)


@pytest.mark.parametrize(
    ("scores", "verdict"),
    [([], Verdict.UNKNOWN), ([0.3], Verdict.UNKNOWN), ([0.5], Verdict.NAMED), ([0.6, 0.57], Verdict.NOT_SURE),
     ([0.44, 0.41], Verdict.NOT_SURE), ([0.6, 0.5], Verdict.NAMED), ([float("nan")], Verdict.UNKNOWN)],
)  # fmt: skip
def test_a_name_needs_the_threshold_and_a_lead(scores, verdict):
    match = decide([Candidate(str(n), score) for n, score in enumerate(scores)], 0.42, 0.05)
    assert (match.verdict, match.person) == (verdict, "0" if verdict is Verdict.NAMED else None)


def test_the_fixed_threshold_rises_from_its_floor():
    limits = load_catalogue()["embedder"].thresholds["cosine"]
    thresholds = [limits.fixed(size) for size in (0, 1, 100, 1000, 100_000)]
    assert thresholds == sorted(thresholds)
    assert 0.42 == thresholds[0] < thresholds[3] < thresholds[4]
