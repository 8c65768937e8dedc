"""An answer changes the page around the elements that are in both."""

import pytest

from tests.support.browser import sign_in

SWAP = """async ([before, after]) => {
  const { htmx } = await import("/static/common/morph.js");
  const main = document.querySelector("main");
  main.innerHTML = `<div id="target" hx-ext="morph">${before}</div>`;
  main.querySelector("input").focus();
  htmx.swap("#target", after, { swapStyle: "morph" }, { contextElement: main.firstChild });
  return [main.firstChild.innerHTML, document.activeElement.nodeName];
}"""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\n<p><input></p>\n", "<p><input></p>"),
        ("<p><input></p>", "<p> <input> </p>"),
        ("<p>Was <input></p>", "<p><input> is</p>"),
        ('<b>Gone</b><p id="kept"><input></p>', '<i>New</i><p id="kept"><input></p>'),
        ('<p id="a"></p><p id="b"><input></p>', '<p id="b"><input></p><p id="a"></p>'),
        ('<p id="a"><input></p><p id="b"></p>', '<p id="b"></p><p id="a"><input></p>'),
        ('<p id="a"><input></p><i></i>', '<p id="a"><input></p><p id="a"></p><i></i>'),
    ],
)
def test_the_focus_outlives_a_change_of_what_is_around_it(workshop, desktop, player, before, after):
    sign_in(desktop, player)
    desktop.goto("/page/")
    assert desktop.evaluate(SWAP, [before, after]) == [after, "INPUT"]
