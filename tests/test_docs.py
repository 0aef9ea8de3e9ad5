"""The manual's examples run, its links lead somewhere, and it names every flag and setting."""

import argparse
import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from firstpress.cli.arguments import command_line
from firstpress.settings import Settings
from tests.needs import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("hardware/*.md"))]
WITH_EXAMPLES = [page for page in PAGES if "```console" in page.read_text("utf-8")]


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=name)
def test_the_examples_print_what_they_show(page, tmp_path):
    """In a `console` block, "..." stands for anything, and `cat FILE` gives that file."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    blocks = re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks), re.MULTILINE):
        if command.startswith("cat "):
            (tmp_path / command[4:]).write_text(shown, "utf-8")
            continue
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=os.environ | {"PATH": path}, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        )  # fmt: skip
        assert done.returncode == 0, f"{command}\n{done.stdout}"
        assert doctest.OutputChecker().check_output(shown, done.stdout, doctest.ELLIPSIS), (
            done.stdout
        )


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, file


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [name(page) for page in ROOT.glob("docs/*.md") if name(page) not in readme] == []


def test_every_flag_and_setting_is_in_the_manual():
    def flags(parser):
        for action in parser._actions:
            yield from action.option_strings
            if isinstance(action, argparse._SubParsersAction):
                for each in action.choices.values():
                    yield from flags(each)

    commands, settings = (
        (ROOT / f"docs/{page}.md").read_text("utf-8") for page in ("commands", "settings")
    )
    named = re.findall(r"(?<![\w-])--?\w[\w-]*", commands)
    assert set(flags(command_line())).difference(named) == {"-h", "--help", "--version"}
    assert [key for key in Settings.__struct_fields__ if f"`{key}`" not in settings] == []
