"""The manual's commands and Python code run, and its links lead somewhere.

Each page runs from top to bottom in a folder of its own, with a copy of `examples/`. A `text` or
`json` block straight after an `sh` block is that block's output, where `...` stands for anything.
`crates/manual` runs the Rust code.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import matplotlib
import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "ARCHITECTURE.md", *sorted(ROOT.glob("docs/*.md"))]
# The only things left unrun: the benchmarks' page, installs, and the test suites themselves.
BENCHMARKS = "performance.md"
INSTALLS_AND_TESTS = ("cargo install", "cargo add", "pip install", "scripts/", ".ci/")
BLOCK = re.compile(
    r"^```(?P<language>\w*)\n(?P<code>.*?)^```\n(?:\n```(?:text|json)\n(?P<shown>.*?)^```\n)?",
    re.DOTALL | re.MULTILINE,
)
NOT_FOR_THIS_TEST = {"rust", "toml", "text", "json", "csv", "yaml"}

matplotlib.use("agg")


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def folder(monkeypatch):
    # Inside the workspace, where `cargo run` finds the manifest.
    (ROOT / "target").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ROOT / "target") as name, monkeypatch.context() as patch:
        shutil.copytree(ROOT / "examples", Path(name, "examples"))
        patch.chdir(name)
        patch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
        # Optimised builds would only make the test slow.
        patch.setenv("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
        patch.setenv("CARGO_TARGET_DIR", str(ROOT / "target/manual"))
        patch.delenv("CLICOLOR_FORCE", raising=False)
        yield


def serve(command):
    """Start the server on a free port, and fetch its page."""
    words = shlex.split(command, comments=True)
    words += [] if "--port" in words else ["--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().strip())
            assert address.hostname == "127.0.0.1", command
            with closing(HTTPConnection(address.netloc, timeout=60)) as connection:
                connection.request("GET", "/")
                assert connection.getresponse().status == 200
        finally:
            server.terminate()


def run_commands(code):
    """Run each command and return what they print. One that fails must say `# exits with N`."""
    printed = ""
    for command in code.replace("\\\n", " ").splitlines():
        if command.startswith("pathstar serve"):
            serve(command)
        elif not command.startswith(INSTALLS_AND_TESTS):
            line = command.replace("cargo run --release", "cargo run")
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", line],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
            )
            status = re.search(r"# exits with (\d)", command)
            assert done.returncode == (int(status[1]) if status else 0), (command, done.stderr)
            printed += done.stdout
    return printed


@pytest.mark.skipif(os.name != "posix", reason="the commands are written for a POSIX shell")
@pytest.mark.usefixtures("folder")
@each([page for page in PAGES if page.name != BENCHMARKS])
def test_examples(page):
    text = page.read_text("utf-8")
    names = {"__name__": "manual"}
    for block in BLOCK.finditer(text):
        language, code, shown = block.groups()
        line = text.count("\n", 0, block.start()) + 1
        if language == "sh":
            printed = run_commands(code)
            if shown:
                agrees = doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)
                assert agrees, f"{page.name}:{line} prints:\n{printed}"
        elif language == "python":
            exec(compile("\n" * line + code, page, "exec"), names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), line)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False) == (0, len(test.examples))
            names = test.globs
        else:
            assert language in NOT_FOR_THIS_TEST, f"nothing runs {page.name}:{line}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each(PAGES)
def test_links(page):
    for link in re.findall(r"\]\((?!https?:)(\S+?)\)", BLOCK.sub("", page.read_text("utf-8"))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    unlisted = [
        page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme
    ]
    assert not unlisted
