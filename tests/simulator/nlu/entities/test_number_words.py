"""English number words become digits."""

import pytest

from simulator.nlu.entities.number_words import in_digits


@pytest.mark.parametrize(
    ("words", "digits"),
    [
        ("one hundred and five", "105"),
        ("two million three hundred thousand and forty-one", "2300041"),
        ("twenty five hundred", "2500"),
        ("three point one four", "3.14"),
        ("zero point zero five", "0.05"),
        ("zero zero seven", "007"),
        ("nineteen ninety nine", "19 99"),
        ("four one one", "4 1 1"),
        ("one and two", "1 and 2"),
        ("two hundred and counting", "200 and counting"),
        ("the twenty-first or thirtieth, second class", "the 21st or 30th, 2nd class"),
        ("eleventh twelfth third", "11th 12th 3rd"),
        ("a one-way ticket for someone, often", "a one-way ticket for someone, often"),
    ],
)
def test_words_become_digits(words, digits):
    assert in_digits(words) == digits
