"""The game in plain words, and what each of its terms means. All of it is plain text."""

from typing import NamedTuple

from bot.display.i18n import _, pgettext, remembered


class Term(NamedTuple):
    title: str
    meaning: str


def game_in_brief() -> list[str]:
    return [
        _(
            "Preferans is a trick-taking game with 32 cards. Each of three hands gets ten, and two lie face down: "
            "the talon."
        ),
        _(
            "The players bid for the right to play alone. The winner takes the talon, discards two cards, and names "
            "a trump and how many tricks he will take, from six up. The other two try to stop him. Follow suit, and if "
            "you cannot, trump."
        ),
        _("A misère is a bid to take no trick at all. If nobody bids, everyone plays to take as few as he can."),
        _(
            "Success is written in your pool, failure on your mountain, and a defender's tricks in whists. When the "
            "pools are full, all three are turned into whists, and whoever has the most wins."
        ),
    ]


@remembered
def glossary() -> dict[str, Term]:
    """In the order in which a game meets them."""
    return {
        "trick": Term(
            pgettext("term", "Trick"),
            _(
                "One card from each hand. The highest trump takes it, or else the highest card of the suit led. "
                "Whoever takes it leads next."
            ),
        ),
        "trump": Term(
            pgettext("term", "Trumps"),
            _(
                "The suit named in the contract, which beats the others. With no card of the suit led, you must "
                "play a trump if you have one. NT means no trumps."
            ),
        ),
        "hand": Term(
            pgettext("term", "First hand"),
            _("The player on the dealer's left. He speaks first and leads to the first trick, whoever declares."),
        ),
        "deal": Term(
            pgettext("term", "Deal"),
            _(
                "One round with fresh cards: ten each and two in the talon. The players deal in turn. At a table "
                "of four the dealer holds no cards."
            ),
        ),
        "auction": Term(
            pgettext("term", "Auction"),
            _(
                "It decides who plays alone against the others. A bid promises at least six tricks with a given "
                "trump. Bids rise ♠ ♣ ♦ ♥ no trumps, then a trick higher."
            ),
        ),
        "pass": Term(
            pgettext("term", "Pass"),
            _(
                "In the auction, you drop out for good. After a contract is named, you decline to whist: you "
                "score no tricks and risk no fine."
            ),
        ),
        "hold": Term(
            pgettext("term", "Hold"),
            _("When two bidders are left, the one who spoke earlier may repeat the other's bid instead of raising it."),
        ),
        "talon": Term(
            pgettext("term", "Talon"),
            _("The two cards dealt face down. The auction's winner shows them, takes them, and discards any two."),
        ),
        "discard": Term(
            pgettext("term", "Discard"),
            _(
                "The two cards that the declarer puts away unseen after taking the talon. They take no part in "
                "the play."
            ),
        ),
        "declarer": Term(
            pgettext("term", "Declarer"),
            _("The auction's winner, who plays his contract alone. The other two are the defenders."),
        ),
        "contract": Term(
            pgettext("term", "Contract"),
            _(
                "The tricks and the trump that the declarer names after his discard, no lower than his bid. It is"
                " worth 2 for six tricks, 4 for seven, and so on to 10 for ten."
            ),
        ),
        "made": Term(
            pgettext("term", "Made, down"),
            _(
                "A contract is made if the declarer takes what he promised; extra tricks earn nothing. Each trick"
                " short is an undertrick, and goes to his mountain at the contract's value."
            ),
        ),
        "concede": Term(
            pgettext("term", "Conceding"),
            _(
                "A house rule: the declarer gives up without play and writes three undertricks. Nobody writes "
                "whists on him."
            ),
        ),
        "whist": Term(
            pgettext("term", "Whist"),
            _(
                "A defender's call to play for tricks of his own. Each earns him whists, but he is fined if the "
                "defence misses its quota. If both pass, the contract is made without play."
            ),
        ),
        "quota": Term(
            pgettext("term", "Quota"),
            _(
                "The tricks that whisters must take together: four against a six, two against a seven, one "
                "against anything higher. Each that is missing is a fine on the mountain."
            ),
        ),
        "half": Term(
            pgettext("term", "Half-whist"),
            _(
                "After the first defender passes on a six or seven, the second may score half the quota with no "
                "play. The first can overrule that by whisting himself."
            ),
        ),
        "open": Term(
            pgettext("term", "Open play"),
            _(
                "A lone whister may lay both defenders' hands face up and play them both. In closed play each "
                "keeps and plays his own."
            ),
        ),
        "greedy": Term(
            pgettext("term", "Greedy, gentleman's whist"),
            _(
                "When a contract fails against a lone whister, a greedy one writes for all the defence's tricks, "
                "and a gentleman shares them with the passer."
            ),
        ),
        "misere": Term(
            pgettext("term", "Misère"),
            _(
                "A contract to take no trick at all, without trumps, worth 10. It can only be your first bid, and"
                " a nine overcalls it. Each trick taken costs its value on the mountain."
            ),
        ),
        "shared": Term(
            pgettext("term", "Shared misère"),
            _(
                "A house rule for four: before his first call a player may invite the dealer to go halves on a "
                "misère. If the dealer looks at the hand and agrees, each writes half of the pool or the mountain."
            ),
        ),
        "hole": Term(
            pgettext("term", "Hole"),
            _("A card in a misère hand with which the defenders may force it to take a trick."),
        ),
        "allpass": Term(
            pgettext("term", "All-pass"),
            _(
                "If nobody bids, each plays for himself, without trumps, to take as few tricks as he can. Every "
                "trick costs the all-pass price, which may rise when all-passes come in a row."
            ),
        ),
        "amnesty": Term(
            pgettext("term", "Amnesty"),
            _(
                "In an all-pass, the fewest tricks that anyone took are taken off everyone's count. It changes "
                "nobody's result."
            ),
        ),
        "pulka": Term(
            pgettext("term", "Pulka"),
            _(
                "The score sheet, and the whole game kept on it. Each player has a pool, a mountain, and whists "
                "on each of the others."
            ),
        ),
        "pool": Term(
            pgettext("term", "Pool"),
            _(
                "Points for contracts made, and for an all-pass with no trick. The game ends when the pools reach"
                " the agreed size, which is the 10 in «Sochi to 10»."
            ),
        ),
        "mountain": Term(
            pgettext("term", "Mountain"),
            _(
                "Penalty points: for undertricks, a missed quota and tricks in an all-pass. At the settlement "
                "each point above the table's average costs ten whists."
            ),
        ),
        "whists": Term(
            pgettext("term", "Whists"),
            _(
                "The unit of the result. A whister writes them on the declarer for his tricks, and at the end the"
                " pool and the mountain are turned into them too."
            ),
        ),
        "consolation": Term(
            pgettext("term", "Consolation"),
            _("Extra whists that each defender writes on the declarer for every undertrick."),
        ),
        "help": Term(
            pgettext("term", "Help"),
            _(
                "Points that no longer fit your pool go into another player's, and you write ten whists on him "
                "for each."
            ),
        ),
        "settlement": Term(
            pgettext("term", "Settlement"),
            _(
                "The final count. Pool and mountain become whists, and the whists written by and on each player "
                "are netted. The results add up to zero."
            ),
        ),
        "stake": Term(
            pgettext("term", "Stake"), _("Money for one whist, if the company plays for any. The bot only counts it.")
        ),
        "convention": Term(
            pgettext("term", "Sochi, Leningrad, Rostov, Classic"),
            _(
                "Four ways to score the same game. Sochi is the plainest. Leningrad doubles the penalties, Rostov"
                " pays all-passes in whists, and Classic adds dark calls and bombs."
            ),
        ),
        "dark": Term(
            pgettext("term", "Dark call"),
            _(
                "In Classic, a bid or a pass made before looking at your cards. It doubles the game or the "
                "all-pass that follows."
            ),
        ),
        "bomb": Term(
            pgettext("term", "Bomb"),
            _(
                "In Classic, a multiplier earned in a dark or compulsory all-pass. It applies to its owner's "
                "contracts until he makes one."
            ),
        ),
        "stalingrad": Term(pgettext("term", "Stalingrad"), _("A house rule: both defenders must whist against 6♠.")),
        "dummy": Term(
            pgettext("term", "Dummy"),
            _("In a game for two, the third hand. It always passes and has no score; the whister plays it face up."),
        ),
        "offer": Term(
            pgettext("term", "Offer"),
            _(
                "A proposal to end the deal with a given result, without playing the rest. It shows your cards, "
                "and the others may refuse."
            ),
        ),
        "standin": Term(
            pgettext("term", "Stand-in"),
            _(
                "A computer that plays for someone who is away. The result is still his, and he may take his seat"
                " back at any time."
            ),
        ),
        "hash": Term(
            pgettext("term", "The deck's hash"),
            _(
                "A fingerprint of the cards, published before the deal is played. The review shows what it was "
                "made from, so anyone can check that no card was changed."
            ),
        ),
    }
