"""Runs the commands and the Python of each page, in order, on smaller jobs."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMAND = re.compile(r"(\./)?foata |(printf|echo|seq|awk|for|eval|mpirun|timeout|cat) ")
MOST_SAMPLES = 200


def fenced(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def commands(text):
    text = re.sub(r"^```.*?^```", "", text, flags=re.M | re.S).replace("\\\n", "")
    lines = (line[4:] for line in text.splitlines() if line.startswith("    "))
    return [line.removeprefix("./") for line in lines if COMMAND.match(line)]


def fewer(match):
    return match[0] if float(match[1]) <= MOST_SAMPLES else f"--samples {MOST_SAMPLES}"


def shorter(match):
    first, last = float(match[1]), float(match[2])
    return f"{match[1]}..{min(last, max(1e4, 2 * first)):.0f}"


def cut_down(line):
    line = re.sub(r"(?<=--n )([\de]+)\.\.([\de]+)", shorter, line)
    line = re.sub(r"--samples ([\d.e]+)", fewer, line)
    line = re.sub(r"--time-limit \S+", "--time-limit 0.1", line)
    line = re.sub(r"--(effort|seconds) \S+", "", line)
    if re.search(r"foata verify", line) and "--claim" not in line:
        return re.sub(
            r"(foata verify( [a-z-]{4,}\b)*?)(?= -|$|;)", r"\1 --effort 0.001", line, count=1
        )
    if not re.search(r"--(samples|time-limit|target-error)", line):
        pattern = r"foata (run|sweep|verify|compare|explore) [a-z-]+"
        line = re.sub(pattern, rf"\g<0> --samples {MOST_SAMPLES}", line)
    return line.replace("foata bench", "foata bench --seconds 0.001")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if commands(p.read_text())], ids=lambda p: p.name
)
def test_commands(page, shell, monkeypatch):
    for name in "OMPI_ALLOW_RUN_AS_ROOT", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM":
        monkeypatch.setenv(name, "1")
    loopback = {
        "rmaps_base_oversubscribe": "1",
        "oob_tcp_if_include": "lo",
        "pml": "ob1",
        "btl": "self,vader",
    }
    for name, value in loopback.items():
        monkeypatch.setenv(f"OMPI_MCA_{name}", value)
    monkeypatch.setenv("HOME", str(Path.cwd()))
    for line in commands(page.read_text()):
        shell(cut_down(line))


@pytest.mark.parametrize(
    "page", [p for p in PAGES if fenced(p.read_text(), "python")], ids=lambda p: p.name
)
def test_python(page):
    names = {}
    for snippet in fenced(page.read_text(), "python"):
        exec(compile(snippet.replace("10**8", "10**4"), page.name, "exec"), names)
    assert "foata" in names


def test_other_snippets_are_quoted_from_what_is_built():
    folders = ROOT / "examples", ROOT / "host", ROOT / "tests"
    files = (
        f for folder in folders for f in folder.rglob("*") if f.suffix in (".cpp", ".hpp", ".txt")
    )
    built = " ".join(" ".join(file.read_text().replace("\n//", "").split()) for file in files)
    for page in PAGES:
        for snippet in fenced(page.read_text(), "(?:cpp|cmake)"):
            assert " ".join(snippet.split()) in built, f"{page.name}: {snippet}"


def test_links_lead_somewhere():
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for path, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
                anchors = [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
                assert anchor in anchors, f"{page.name}: {path}#{anchor}"
