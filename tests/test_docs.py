import re

from scripts.write_reference import TARGET, reference

ROOT = TARGET.parent.parent


def test_the_reference_is_up_to_date():
    assert TARGET.read_text("utf-8") == reference(), "run scripts/write_reference.py"


def test_every_page_is_listed_and_every_link_leads_somewhere():
    pages = list((ROOT / "docs").glob("*.md"))
    assert [page.name for page in pages if f"docs/{page.name}" not in (ROOT / "README.md").read_text("utf-8")] == []
    for page in (*pages, ROOT / "README.md", ROOT / "models" / "MODEL_CARD.md"):
        for link in re.findall(r"]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
