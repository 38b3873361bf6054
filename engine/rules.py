"""The options that a table plays by, and each convention's preset."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    field_serializer,
    model_validator,
)

Convention = Literal["sochi", "leningrad", "rostov", "classic"]
MAX_TARGET = 200
MOST_STEPS = 20  # in a list of an all-pass series' prices or levels
Target = Annotated[StrictInt, Field(ge=1, le=MAX_TARGET)]
_Price = Annotated[StrictInt, Field(ge=1, le=1000)]
_Level = Annotated[StrictInt, Field(ge=6, le=10)]


def _few_digits(figure: Decimal) -> Decimal:
    """`decimal_places` lets 0e-999999999 through, which takes gigabytes to print or to make a fraction of."""
    if abs(figure.adjusted()) > 100:
        raise ValueError("the number has too many digits")
    return figure


FewDigits = AfterValidator(_few_digits)


@dataclass(frozen=True, slots=True)
class Traits:
    """What a convention fixes and no option changes."""

    rate: int = 1  # of mountain and whists against the game's value; the pool weighs as much at the settlement
    closes_pools: bool = True
    allpass_in_whists: bool = False
    flat_consolation: int | None = None
    dark_calls: bool = False


_TRAITS: dict[Convention, Traits] = {
    "sochi": Traits(),
    "leningrad": Traits(rate=2, closes_pools=False),
    "rostov": Traits(allpass_in_whists=True, flat_consolation=10),
    "classic": Traits(dark_calls=True),
}

_PRESETS: dict[str, dict[str, object]] = {
    "leningrad": {
        "whist_style": "gentleman",
        "whister_penalty": "half",
        "allpass_prices": (2, 4, 6),
        "allpass_exit": (6, 7),
        "series_ends": "made",
        "dealer_zero_bonus": False,
    },
    "rostov": {
        "whist_style": "gentleman",
        "whister_penalty": "half",
        "allpass_prices": (5,),
        "allpass_talon": "closed",
    },
    "classic": {"allpass_prices": (1,), "opening_rounds": 1},
}


class Rules(BaseModel):
    """`Rules(convention="leningrad", target=30)`: an option left out takes the convention's preset."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    convention: Convention = "sochi"
    target: Target = 20
    stake: Annotated[Decimal, Field(ge=0, le=1_000_000, decimal_places=8), FewDigits] = Decimal(0)
    whist_style: Literal["greedy", "gentleman"] = "greedy"
    whister_penalty: Literal["full", "half"] = "full"
    allpass_prices: Annotated[tuple[_Price, ...], Field(min_length=1, max_length=MOST_STEPS)] = (1, 2, 3)
    allpass_exit: Annotated[tuple[_Level, ...], Field(min_length=1, max_length=MOST_STEPS)] = (6,)
    series_ends: Literal["any", "made"] = "any"
    dealer_zero_bonus: StrictBool = True
    opening_rounds: Annotated[StrictInt, Field(ge=0, le=3)] = 0
    hold: StrictBool = True
    jumps: StrictBool = True
    half_whist: StrictBool = True
    dealer_whists: StrictBool = True
    dealer_consolation: StrictBool = True
    stalingrad: StrictBool = False
    concession: StrictBool = False
    no_talon_bids: StrictBool = False
    talon_bonus: StrictBool = False
    ten: Literal["whisted", "checked"] = "whisted"
    six_split: Literal["capped", "personal"] = "capped"
    high_responsibility: Literal["second", "both"] = "second"
    lone_whist: Literal["choice", "open"] = "choice"
    expose: Literal["before_lead", "after_declarer_lead"] = "before_lead"
    misere_hand: Literal["twelve", "open"] = "twelve"
    duel_mountain: Literal["divided", "undivided"] = "divided"
    consolation: StrictBool = True
    stalingrad_fines: StrictBool = True
    allpass_amnesty: StrictBool = True
    concession_whists: StrictBool = False
    shared_misere: StrictBool = False
    allpass_talon: Literal["leads", "closed"] = "leads"
    clean_allpass: Literal["price", "one"] = "price"

    @model_validator(mode="before")
    @classmethod
    def _start_from_preset(cls, options: Any) -> Any:
        if isinstance(options, dict) and isinstance(convention := options.get("convention"), str):
            return _PRESETS.get(convention, {}) | options
        return options

    @model_validator(mode="after")
    def _opening_rounds_need_bombs(self) -> "Rules":
        if self.opening_rounds and not self.traits.dark_calls:
            raise ValueError("opening_rounds is for the classic convention only")
        return self

    @field_serializer("stake", when_used="json")
    def _stake_as_number(self, stake: Decimal) -> int | float:
        # The field's limits keep it within the fifteen digits that a float carries exactly.
        return int(stake) if stake == int(stake) else float(stake)

    @property
    def traits(self) -> Traits:
        return _TRAITS[self.convention]

    def changed(self, **options: object) -> "Rules":
        return Rules.model_validate(dict(self) | options)

    def house_rules(self) -> dict[str, object]:
        """The options that differ from the convention's preset, apart from the target and the stake."""
        preset = Rules(convention=self.convention, target=self.target, stake=self.stake)
        return {name: value for name, value in self if value != getattr(preset, name)}
