"""Talking to one of the townsfolk."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from runtime.features.rpg import floors, quests, townsfolk, trade
from runtime.features.rpg.character import Item
from runtime.features.rpg.player.sheets import journal, wording
from runtime.features.rpg.player.sheets.cards import Card
from runtime.features.rpg.player.sheets.panel import HEAD, PAD, WELL, Link
from runtime.features.rpg.player.sheets.town_panel import Entry, TownPanel, ready_made
from runtime.features.rpg.rules import title_of
from runtime.features.rpg.town_commands import AcceptQuest, ChooseFloor, HandInQuest
from runtime.features.rpg.view.figures import figure_of
from runtime.features.rpg.view.town import COIN, QUEST_MARKS
from runtime.player.drawing.panels import (
    CENTRE,
    DIM,
    GOOD,
    LINE,
    TEXT,
    WARM,
    draw_panel,
    write,
    write_wrapped,
)
from runtime.view.own_sprites import draw_fitted
from runtime.view.particles import draw_glow
from runtime.view.sprites import STILL
from runtime.world.entities import Agent

_PORTRAIT = QRectF(PAD, HEAD + 4, 120, 216)
_SPEECH = QRectF(PAD + 128, HEAD + 4, TownPanel.WIDTH - 2 * PAD - 128, 216)
_TERMS = QRectF(PAD + 4, HEAD + 228, TownPanel.WIDTH - 2 * PAD - 8, 40)
_NOTES = {"ready": "hand in", "offered": "new quest"}


class Conversation(TownPanel):
    """The panel with what a townsperson says, and what the hero can say to it."""

    ICON, ACTS_ON_A_CLICK = "chat", True
    LIST = QRectF(PAD, 358, TownPanel.WIDTH - 2 * PAD, 7 * TownPanel.ROW)
    asked_to_trade = Signal()

    def __init__(self, parent: QWidget, link: Link) -> None:
        super().__init__(parent, link)
        self.said = ""
        self.terms: tuple[tuple[str, str], ...] = ()  # Headings and their texts.
        self._page: Callable[[], Iterator[Entry]] = self._openings

    @property
    def person(self) -> Agent:
        return self.rpg.world.agents[self.subject]

    @property
    def title(self) -> str:
        return townsfolk.name_of_person(self.person)

    @property
    def hint(self) -> str:
        return (
            "A chooses · B goes back"
            if self.device == "pad"
            else "Click, or the arrows and Enter · Esc goes back"
        )

    def begin(self, subject: str) -> None:
        self.subject = subject
        self._greet()

    def back(self) -> None:
        if self._page == self._openings:
            self.closed.emit()
        else:
            self._greet()

    def make_rows(self) -> list[Callable[[], Entry]]:
        return list(map(ready_made, self._page()))

    def draw(self, painter: QPainter) -> None:
        self.draw_purse(painter)
        self._draw_portrait(painter)
        draw_panel(painter, _SPEECH, LINE, WELL, 255)
        write_wrapped(
            painter, _SPEECH.adjusted(12, 10, -10, -4), self.said, 15 if len(self.said) < 260 else 13
        )
        for index, (heading, text) in enumerate(self.terms):
            box = _TERMS.translated(0, index * _TERMS.height())
            write_wrapped(painter, box.adjusted(0, 2, 0, 0), heading.upper(), 11, WARM, True)
            write_wrapped(painter, box.adjusted(76, 0, 0, 0), text, 13)
        self.draw_rows(painter)

    def _draw_portrait(self, painter: QPainter) -> None:
        about, figure = (
            townsfolk.person_of(self.person),
            figure_of(self.rpg.world, self.person.spec.archetype, {}),
        )
        draw_panel(painter, _PORTRAIT, LINE, WELL, 255)
        draw_glow(painter, _PORTRAIT.center() - QPointF(0, 14), 58, figure.colour or DIM, 120)
        role = about.role if about else ""
        foot = QRectF(_PORTRAIT.left() + 2, _PORTRAIT.bottom() - 40, _PORTRAIT.width() - 4, 16)
        words = role.split()
        halves = (words,) if len(role) < 17 else (words[: len(words) // 2 + 1], words[len(words) // 2 + 1 :])
        for index, half in enumerate(halves, 2 - len(halves)):
            write(painter, foot.translated(0, 16 * index), " ".join(half), 11, DIM, CENTRE)
        if figure.art:
            draw_fitted(painter, figure.art, _PORTRAIT.adjusted(8, 8, -8, -44))
            return
        painter.save()
        painter.translate(_PORTRAIT.center().x() - 10, _PORTRAIT.bottom() - 62)
        painter.scale(25, 25)
        figure.draw(painter, STILL)
        painter.restore()

    def _say(self, text: str, page: Callable[[], Iterator[Entry]], *terms: tuple[str, str]) -> None:
        self.said, self._page, self.terms = text, page, tuple(term for term in terms if term[1])
        self.from_the_top()

    def _greet(self) -> None:
        about = townsfolk.person_of(self.person)
        self._say((about and about.greeting) or "Yes?", self._openings)

    def _openings(self) -> Iterator[Entry]:
        town, character, spec = self.town, self.rpg.character, self.person.spec
        states = quests.quests_of(town, character, spec)
        for wanted in ("ready", "offered"):
            yield from (self._quest_entry(name, wanted) for name, state in states.items() if state == wanted)
        if trade.is_trader(town, spec):
            yield Entry("trade", "Let us trade.", "scale-balance", self.asked_to_trade.emit, COIN)
        if (about := townsfolk.person_of(self.person)) and about.guides and character.deepest > 1:
            choose, note = (
                partial(self._say, "How far down?", self._floors),
                f"now {floors.next_floor(character)}",
            )
            yield Entry("floors", "Send me to another floor.", "stairs", choose, note=note)
        yield from (self._quest_entry(name, state) for name, state in states.items() if state == "active")
        for name, topic in town.dialogue.items():
            if topic.speaker in spec.lineage and (not topic.after or topic.after in character.ledger.paid):
                yield Entry(f"ask {name}", topic.ask, "chat-outline", partial(self._reply, topic.reply))
        yield Entry("leave", "Goodbye.", "exit-run", self.closed.emit, DIM)

    def _reply(self, text: str) -> None:
        self.said, self.terms = text, ()

    def _quest_entry(self, name: str, state: str) -> Entry:
        quest, (icon, colour) = self.town.quests[name], QUEST_MARKS[state]
        act = partial(self._hand_in if state == "ready" else self._describe, name)
        note = _NOTES.get(state) or journal.tally_of(self.rpg.character, name, quest) or "under way"
        return Entry(f"quest {name}", title_of(name, quest), icon, act, colour, note)

    def _describe(self, name: str) -> None:
        quest = self.town.quests[name]
        task, reward = journal.task_of(self.rpg.world.project, quest), self._reward_of(name)
        self._say(quest.offer or task, partial(self._answers, name), ("Task", task), ("Reward", reward))

    def _answers(self, name: str) -> Iterator[Entry]:
        item = self._item_for(name)
        cards: Callable[[], list[Card]] = list
        if item:
            cards = partial(wording.compared, self.rpg.rules, item, self.rpg.character.equipped)
        if name in self.rpg.character.ledger.active:
            yield Entry("back", "I am working on it.", "arrow-left", self._greet, cards=cards)
        else:
            yield Entry(
                "accept", "I will do it.", "check-bold", partial(self._accept, name), GOOD, cards=cards
            )
            yield Entry("back", "Not now.", "arrow-left", self._greet, DIM)

    def _accept(self, name: str) -> None:
        self.link.send(AcceptQuest(self.link.hero(), name))
        task = journal.task_of(self.rpg.world.project, self.town.quests[name])
        self._say("Good. Come back when it is done.", self._openings, ("Accepted", task))

    def _hand_in(self, name: str) -> None:
        reward = self._reward_of(name)
        self.link.send(HandInQuest(self.link.hero(), name))
        self._say(self.town.quests[name].thanks or "Thank you.", self._openings, ("Received", reward))

    def _item_for(self, name: str) -> Item | None:
        return quests.reward_item(self.rpg.rules, self.rpg.character, name, self.town.quests[name])

    def _reward_of(self, name: str) -> str:
        quest, item = self.town.quests[name], self._item_for(name)
        parts = (
            quest.coins and f"{quest.coins:,} {self.town.options.currency}",
            quest.experience and f"{quest.experience:,.0f} experience",
            item and item.title,
        )
        return ", ".join(part for part in parts if part)

    def _floors(self) -> Iterator[Entry]:
        character = self.rpg.character
        for floor in range(character.deepest, 0, -1):
            colour = WARM if floor == floors.next_floor(character) else TEXT
            note = "your deepest" if floor == character.deepest else ""
            yield Entry(f"floor {floor}", f"Floor {floor}", "stairs", partial(self._go, floor), colour, note)

    def _go(self, floor: int) -> None:
        self.link.send(ChooseFloor(self.link.hero(), self.subject, floor))
        self._say(f"The stairs will take you to floor {floor}.", self._openings)
