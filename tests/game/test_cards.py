import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.game.cards import CARDS, CardError, parse_cards, parse_deal


@pytest.mark.parametrize(
    "text",
    [
        "L-index R-little",
        "left index, right little",
        "l_index,R-Pinky",
        "L–index;  R‑little",
        "Left index finger and right pinkie",
        "Lindex rlittle",
    ],
)
def test_names_are_lenient(text):
    assert list(map(str, parse_cards(text))) == ["L-index", "R-little"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("L-indx", "Did you mean L-index?"),
        ("ring", "Did you mean L-ring or R-ring?"),
        ("L-index L", "Unknown card 'L'"),
        (" , ", "No card is named"),
        ("L-ring " * 31, "at most 30 cards"),
    ],
)
def test_bad_names_are_explained(text, message):
    with pytest.raises(CardError) as caught:
        parse_deal(text)
    assert message in str(caught.value)


@given(st.lists(st.sampled_from(CARDS), max_size=30), st.sampled_from([" ", ",", ", ", "\t"]))
def test_printed_cards_parse_back(cards, between):
    assert list(parse_cards(between.join(map(str, cards)))) == cards


@given(
    st.text() | st.lists(st.sampled_from(["L", "r", "-", " ", "ring", "open", "é"])).map("".join)
)
def test_any_text_gives_cards_or_a_card_error(text):
    try:
        cards = parse_cards(text)
    except CardError as error:
        assert "card" in str(error)
    else:
        assert set(cards) <= set(CARDS)
