"""The widget behind `practice`."""

from collections.abc import Sequence
from random import Random

from bitlab.draw.controls import alert, announced, button, choices, live_only, text_box
from bitlab.draw.grid import Row
from bitlab.draw.markup import Html, badge, beside, caption, card, code, line, stack, tag
from bitlab.draw.palette import GREEN, LINE, ORANGE, PURPLE, SLATE, tint
from bitlab.questions import Drill, spelling
from bitlab.questions.dealer import STREAK, Dealer
from bitlab.questions.pictures import answer_of, drawn, prompt
from bitlab.questions.question import LEVELS, Base
from bitlab.widgets.base import Widget

ALL = "all"
_WORKING = f"border-top:1px solid {tint(LINE, 0.5)};padding-top:8px"


def _meaning(value: int | float, base: Base) -> str:
    """As in 'hex 0x10, which is 16'."""
    return f"{base} {spelling.spelled(value, base, 1)}" + f", which is {value}" * (
        base != "decimal"
    )


class Practice(Widget):
    """Question after question from some drills. `dealer` has the question and the score."""

    def __init__(self, drills: Sequence[Drill], *, seed: int | None = None) -> None:
        self.drills, self.dealer = drills, Dealer(drills, Random(seed))
        self._filter = ALL
        self._start()
        super().__init__()

    def _start(self) -> None:
        self._text, self._is_clicked = "", False
        self._problem: spelling.Unreadable | None = None
        self._gave: int | float | None = None
        self._is_over = self._shows_working = False

    @property
    def _bits(self) -> int:
        """What the row to click shows."""
        question = self.dealer.question
        found = spelling.readings(self._text, question)
        value = found[question.base] if self._is_clicked else next(iter(found.values()), -1)
        value = value if self._gave is None else self._gave
        return int(value) if 0 <= value < 1 << question.width else question.start

    def on_type(self, text: str) -> None:
        text = text[: spelling.MAX_LENGTH + 1]
        if not self._is_over and text != self._text:
            self._text, self._is_clicked, self._problem = text, False, None

    def on_toggle(self, position: str) -> None:
        question = self.dealer.question
        value = self._bits ^ 1 << int(position)
        self._text = spelling.spelled(value, question.base, question.width)
        self._is_clicked, self._problem = True, None

    def on_check(self, _: str) -> None:
        try:
            question = self.dealer.question
            self._finish(self._bits if self._is_clicked else spelling.read(self._text, question))
        except spelling.Unreadable as problem:
            self._problem = problem

    def on_mean(self, value: str) -> None:
        self._finish(int(value))

    def on_show(self, _: str) -> None:
        if not self._is_over:
            self._finish(None)
        self._shows_working = True

    def _finish(self, gave: int | float | None) -> None:
        self._gave, self._is_over, self._problem = gave, True, None
        self._shows_working = gave != self.dealer.question.answer
        self.dealer.record(not self._shows_working)

    def on_next(self, _: str) -> None:
        self.dealer.deal()
        self._start()

    def _filters(self) -> tuple[str, dict[str, Sequence[Drill]]]:
        """A few drills can be taken one at a time; a review, as far as the learner has got."""
        lessons = sorted({drill.lesson for drill in self.drills})
        if len(lessons) > 1 and len(self.drills) > 6:
            so_far = {last: [d for d in self.drills if d.lesson <= last] for last in lessons[:-1]}
            return "Up to lesson", {**so_far, ALL: self.drills}
        return "Topic", {ALL: self.drills, **{drill.title: [drill] for drill in self.drills}}

    def on_filter(self, chosen: str) -> None:
        self._filter = chosen
        self.dealer.keep_to(self._filters()[1][chosen])
        self._start()

    def draw(self) -> Html:
        question, forward = self.dealer.question, "next" if self._is_over else "check"
        size = max(12, question.width * 5 // 4 + 2 if question.base == "binary" else 0)
        box = text_box(
            f"{'Click bits, or type' if question.is_clickable else 'Answer'} {prompt(question)}",
            "type",
            self._text,
            size=size,
            data_enter=forward,
            readonly="" if self._is_over else None,
            autocomplete="off",
        )
        controls = beside(
            box,
            button(forward.capitalize(), forward, primary=True),
            None if self._shows_working else button("Show me how", "show"),
            gap=8,
            align="center",
        )
        label, filters = self._filters()
        whole = stack(
            card(
                self._heading(),
                announced(tag("div", line(question.text), style="font-size:15px")),
                drawn([*question.given, *self._own_row()], question) or "",
                live_only(controls),
                announced(self._outcome()),
                color=self._color,
            ),
            live_only(choices(label, "filter", filters, self._filter)) if self.drills[1:] else None,
        )
        return tag("div", whole, data_keys=f'{{"Enter": "{forward}"}}')

    @property
    def _color(self) -> str:
        if self._gave is None:
            return PURPLE
        return GREEN if self._gave == self.dealer.question.answer else ORANGE

    def _heading(self) -> Html:
        dealer = self.dealer
        about = f"lesson {dealer.drill.lesson}" + ", another go" * dealer.is_second_go
        score = f"Level {dealer.level} of {len(LEVELS)}"
        if dealer.level < LEVELS[-1]:
            score += f" {'●' * (dealer.streak % STREAK):○<{STREAK}}"
        if dealer.answered:
            score += f" · {dealer.right} of {dealer.answered} right"
        if dealer.streak > 1:
            score += f" · {dealer.streak} in a row"
        title = line(badge("Practice", PURPLE), tag("b", dealer.drill.title), f" · {about}")
        return beside(tag("div", title, style="flex-grow:1"), caption(score), gap=4, align="center")

    def _own_row(self) -> list[Row]:
        question, value = self.dealer.question, self._bits
        if not question.is_clickable:
            return []
        if not self._is_over:
            return [Row(value, "yours", action="toggle", color=None if question.layout else PURPLE)]
        if value != self._gave:  # no answer, or one that these bits cannot hold
            return []
        wrong = value ^ int(question.answer)
        return [Row(value, "yours", marked=wrong, color=None if question.layout else PURPLE)]

    def _outcome(self) -> Html | None:
        question = self.dealer.question
        if self._problem:
            meanings = [
                button(_meaning(value, base), "mean", value)
                for base, value in self._problem.readings.items()
            ]
            said = alert(f"Not counted. {self._problem}")
            return live_only(stack(said, beside(*meanings, gap=8) if meanings else None))
        if not self._is_over:
            return None
        answer = ["It is ", tag("b", code(answer_of(question)))]
        headline, slip = line(badge("Answer", SLATE), *answer, "."), None
        if self._gave == question.answer:
            headline = line(badge("Right", GREEN), *answer, ".")
        elif self._gave is not None:
            gave = code(spelling.spelled(self._gave, question.base, question.width))
            headline = line(badge("Not this time", ORANGE), *answer, ", not ", gave, ".")
            slip = question.slip(self._gave)
        return stack(
            headline,
            line(tag("b", "A usual slip gives just that answer. "), slip) if slip else None,
            tag("div", drawn(question.steps, question), style=_WORKING)
            if self._shows_working
            else None,
        )

    def as_drawn(self) -> Html:
        """Until an answer is given, the stored picture is of one question, whichever is live."""
        if self.dealer.answered:
            return super().as_drawn()
        sample = Practice(self.drills, seed=0)
        sample.close()
        return Html(sample._html)

    def __repr__(self) -> str:
        return f"Practice: {', '.join(drill.name for drill in self.drills)}"
