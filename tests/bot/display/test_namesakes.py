"""Namesakes are told apart by what is their own, so that no label passes from one to another."""

from itertools import combinations, permutations

import pytest

from bot.display.i18n import speaking
from bot.display.names import html_names, plain_names, shortened
from bot.tables.model import Seat

BORIS = Seat(user=9, name="Борис", surname="Орлов")


def people(*names):
    return [Seat(user=user, name=name, surname=surname) for user, (name, surname) in enumerate(names, 1)]


def test_only_namesakes_show_their_surnames():
    seats = [*people(("Анна", "Иванова"), ("анна", "<anna_k>"), ("Анна", "")), BORIS]
    assert plain_names(seats) == ["Анна Иванова", "анна <anna_k>", "Анна", "Борис"]
    assert html_names(seats)[1] == "анна &lt;anna_k&gt;"


@pytest.mark.parametrize("name", [("Анна", ""), ("Анна", "Иванова"), ("\u3164", "")])
def test_people_alike_in_everything_keep_their_labels_in_any_seats_and_company(name):
    labels = {}
    for company in combinations(people(*[name] * 4), 2):
        for seats in permutations([*company, BORIS]):
            for seat, label in zip(seats, plain_names(seats), strict=True):
                assert labels.setdefault(seat.user, label) == label
    assert len(set(labels.values())) == 5


def test_no_two_labels_are_alike_whatever_people_call_themselves():
    crowd = people(*[("Anna", "")] * 300, ("Anna", "Lee"), ("Anna Lee", ""), ("🤖 Alpha", ""), ("Player 305", ""))
    with speaking("en"):
        seats = [*crowd, Seat(), Seat(level="easy")]
        labels = plain_names(seats)
        assert labels[-2:] == ["Player 305", "🤖 Alpha"]
        assert plain_names(seats[:304][::-1])[::-1][:300] == labels[:300]
        labels += plain_names([*seats, Seat(user=999, name=labels[0])])[-1:]
    assert len(set(labels)) == len(labels)


@pytest.mark.parametrize("surnames", [("Петров", "Петровский"), ("Преображенский", "Преображенский"), ("", "")])
def test_a_shortened_label_keeps_what_tells_namesakes_apart(surnames):
    short = [shortened(label) for label in plain_names(people(*(("Константин Ильич", each) for each in surnames)))]
    assert short[0] != short[1]
    assert all(label.startswith("Кон") and len(label) <= 16 for label in short)
