"""The default text encoding is a code page on Windows, so nothing may rely on it."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PLACE_OF_ENCODING = {"read_text": 0, "write_text": 1}


def relies_on_default(call):
    keywords = {keyword.arg for keyword in call.keywords}
    name = ast.unparse(call.func)
    owner, _, method = name.rpartition(".")
    if "encoding" in keywords:
        return False
    if owner == "subprocess":
        return "text" in keywords
    if owner and method in PLACE_OF_ENCODING:
        return len(call.args) <= PLACE_OF_ENCODING[method]
    if method != "open":
        return False
    modes = call.args if owner else call.args[1:]
    return not modes or bool(re.fullmatch(r"'[rwaxt+]+'", ast.unparse(modes[0])))


@pytest.mark.parametrize(
    ("source", "relies"),
    [
        ("path.read_text()", True),
        ("path.open('w')", True),
        ("open(path)", True),
        ("subprocess.run(command, text=True)", True),
        ("path.open('rb')", False),
        ("path.write_text(text, 'utf-8')", False),
    ],
)
def test_the_search_knows_one_when_it_sees_it(source, relies):
    assert relies_on_default(ast.parse(source, mode="eval").body) is relies


def test_the_product_and_its_tools_name_every_encoding():
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for folder in ("referee", "tools")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and relies_on_default(node)
    ]
    assert found == []
