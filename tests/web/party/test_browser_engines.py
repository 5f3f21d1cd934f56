"""An Activity game with the phone and TV in Firefox and in WebKit, the iPhone's engine."""

import json

import pytest

from tests.board import BLUE, ORANGE, RED
from tests.web.browser_engines import launch_firefox, launch_webkit
from tests.web.party.turn_helpers import DRAWING_SPACE

DOWN, UP = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}
_WAIT_FOR_BOX_SCRIPT = """new Promise(function poll(resolve) {
  const element = document.querySelector(%s);
  const box = element?.getBoundingClientRect();
  if (box?.width && !element.ariaDisabled) {
    resolve([box.left, box.top, box.width, box.height]);
  } else {
    setTimeout(() => poll(resolve), 30);
  }
})"""


class Page:
    def __init__(self, engine, address, width, height):
        self._engine, self._page = engine, engine.open_page(address, width, height)
        self.evaluate_script(
            "(window.consoleErrors = [],"
            " onerror = console.error = (error) => consoleErrors.push(`${error}`), 0)"
        )

    def evaluate_script(self, expression):
        return self._engine.evaluate_script(self._page, expression)

    def wait_for_box(self, selector):
        """Wait until `selector` is visible and enabled, and return its bounding box."""
        return self.evaluate_script(_WAIT_FOR_BOX_SCRIPT % json.dumps(selector))

    def get_text(self, selector):
        self.wait_for_box(selector)
        return self.evaluate_script(f"document.querySelector({json.dumps(selector)}).textContent")

    def build_pointer_move(self, selector, x_fraction=0.5, y_fraction=0.5):
        left, top, width, height = self.wait_for_box(selector)
        x, y = round(left + x_fraction * width), round(top + y_fraction * height)
        return {"type": "pointerMove", "x": x, "y": y, "duration": 0}

    def perform_pointer_actions(self, *actions):
        self._engine.perform_pointer_actions(self._page, actions)

    def tap_element(self, selector):
        self.perform_pointer_actions(self.build_pointer_move(selector), DOWN, UP)


@pytest.mark.parametrize("launch", [launch_firefox, launch_webkit])
def test_activity_game_in_browser_engine(board, party, launch, tmp_path_factory):
    with launch(tmp_path_factory.mktemp("browser")) as engine:
        tv = Page(engine, f"{party.url}/tv", 960, 540)
        ann = Page(engine, f"{party.url}/J/{party.code}", 500, 760)
        ann.evaluate_script("(onpointerdown = (event) => (window.pointer = event.pointerType), 0)")
        ann.wait_for_box("#name")
        ann.evaluate_script("document.querySelector('#name').value = 'Ann'")
        ann.tap_element('#seats [data-key="0"]')
        ann.wait_for_box("#me")
        assert ann.evaluate_script("pointer") == engine.pointer_type

        board.start_game(positions=[DRAWING_SPACE, 31])
        assert tv.get_text(".presenter") == "Ann presents"
        ann.perform_pointer_actions(ann.build_pointer_move(".back"), DOWN)
        assert ann.get_text(".face-up .term") == board.term.text
        ann.perform_pointer_actions(UP)
        assert board.term.text not in ann.evaluate_script("document.body.textContent")
        term = board.term.text

        ann.tap_element('[data-key="start"]')
        ann.perform_pointer_actions(
            ann.build_pointer_move(".sheet", 0.2, 0.2),
            DOWN,
            ann.build_pointer_move(".sheet", 0.8, 0.8),
            UP,
        )
        _, _, width, height = tv.wait_for_box('.sheet path[d*="L"]')
        assert [width, height] == pytest.approx([0.6 * tv.wait_for_box(".sheet")[2]] * 2, rel=0.15)
        board.advance_clock(12)
        board.press_button(BLUE)
        ann.tap_element('[data-key="team:0"]')
        assert tv.get_text(".term") == term
        ann.tap_element('[data-key="next"]')
        tv.wait_for_box('.whose[data-seat="1"]')

        board.advance_clock(0.5)
        board.play_turn(ORANGE)
        board.press_button(RED)
        assert tv.get_text(".winner") == ann.get_text(".winner") == "Orange wins!"
        assert board.game.positions[BLUE] == DRAWING_SPACE + 2
        assert tv.evaluate_script("consoleErrors") == ann.evaluate_script("consoleErrors") == []
