// What the page and the server say to each other: JSON text over the WebSocket at `ws`, beside the page.
// The server is the referee and writes the words. Every string is plain text.

/** @typedef {string} Card In the notation of records: "As", "Td". */

/**
 * The page's first message is `hello`. A command keeps its `id` when it is sent again after a reconnection, and is
 * then not applied twice.
 * @typedef {{type: "hello", initData: string, table: string | null}
 *   | {type: "do", id: string, table: string | null, do: string}
 *   | {type: "say", id: string, table: string, text: string}
 *   | {type: "open", panel: string | null}
 *   | {type: "table", table: string}
 *   | {type: "visible", visible: boolean}
 *   | {type: "ping"}} Request
 */

/**
 * `welcome` comes first, and again when a setting changes. `home` stands in for a scene where there is no table to
 * show. An open panel is sent again whenever it changes, and is null once it no longer applies; an `unasked` one takes
 * its place after a command. A command's `done` follows the scene that shows its effect. After `fatal` there is no use
 * in reconnecting.
 * @typedef {Welcome
 *   | Scene
 *   | {type: "home", panel: Panel}
 *   | {type: "panel", panel: Panel | null, unasked?: true}
 *   | {type: "done", id: string, refusal: string | null}
 *   | {type: "fatal", text: string}
 *   | {type: "pong"}} Reply
 */

/**
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {"ru" | "en"} language
 * @property {Record<string, string>} words the page's own labels
 * @property {string[]} ranks from the seven to the ace, as this person wants them
 * @property {boolean} fourColours
 * @property {boolean} oneTap
 * @property {number} pause in seconds; every wait and the guard against a double tap are multiples of it
 * @property {string[]} reactions
 * @property {Record<string, {title: string, meaning: string}>} terms by key; none for a person without hints
 * @property {[string, string][]} termForms each with its term's key, the longest first; a star stands for any ending
 */

/**
 * A control has one of `do`, `open`, `table` and `href`, or else only holds a place.
 * @typedef {object} Control
 * @property {string} label
 * @property {string} [do] to be sent back as it is
 * @property {string} [move] the notation of the move that `do` makes, if it makes one
 * @property {string} [open] a panel's name
 * @property {string} [table] a table to go to
 * @property {string} [href] a link into Telegram
 * @property {string} [ask] a question to confirm first
 * @property {string} [yes] the button that confirms it, if not its own label
 * @property {string} [note] a second, smaller line
 * @property {"primary" | "success" | "danger"} [style]
 * @property {Card} [card] drawn in place of the label
 * @property {boolean} [chosen] in a block of choices
 * @property {boolean} [stay] whether the panel stays open after `do`
 */

/**
 * @typedef {object} Block
 * @property {string} [title]
 * @property {string[]} [lines]
 * @property {Control[]} [controls]
 * @property {"row" | "list" | "choice" | "even" | "cards"} [layout] of the controls; a row by default
 * @property {{label: string, value: string, numeric: boolean, do: string}} [field] its text is appended to `do`
 * @property {{name: string, figure: string, note: string, first: boolean}[]} [places] a settlement's or a lobby's players
 */

/**
 * The page opens "more", "pulka", "games" and "why N" by itself, and the rest through controls.
 * @typedef {object} Panel
 * @property {string} name
 * @property {string} title
 * @property {Block[]} blocks
 * @property {string} [back] the panel that it was reached from
 * @property {Sheet} [sheet]
 * @property {Layout} [layout]
 * @property {string} [picture] a PNG in Base64
 * @property {{name: string, url: string}} [file] with a data URL
 * @property {boolean} [dialog] whether its controls come a row to a block
 */

/**
 * Hands are West, East and South, and are named by their index.
 * @typedef {object} Layout
 * @property {{name: string, note: string, cards: Card[], faceDown: number}[]} hands
 * @property {{label: string, cards: Card[]}[]} piles
 * @property {[number, Card][]} trick
 * @property {number | null} turn
 * @property {Card[]} marked
 * @property {Record<Card, Control>} taps
 */

/** @typedef {{text: string, deal: number, fresh: boolean}} Figure A running total, and the deal that wrote it. */

/**
 * @typedef {object} Sheet
 * @property {number} target
 * @property {number | null} me
 * @property {string} why with a deal's number after it, the panel that its figures lead to
 * @property {{name: string, mountain: Figure[], pool: Figure[], whists: Figure[][], balance: string}[]} sectors
 *   by seat, clockwise; `whists` is by the seat that they are written on
 */

/** @typedef {{talon: Card | null, plays: [number, Card][], winner: number | null}} Trick */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {"person" | "computer" | "dummy"} kind
 * @property {"declarer" | "whister" | null} role
 * @property {string} call his last, or nothing
 * @property {string[]} notes such as that he deals, is away, or has bombs
 * @property {number | null} tricks null outside play
 * @property {number} count how many cards he holds
 * @property {Card[] | null} hand null where the viewer may not see it
 * @property {Card[] | null} dealt the hand with the cards already played from it, so that the rest can keep their places
 * @property {boolean} withDiscard `hand` is a misère's twelve cards, among which the discard may still be
 * @property {{pool: string, mountain: string, balance: string} | null} score
 */

/**
 * @typedef {object} Deal
 * @property {number} number
 * @property {string} token of this turn; a move is made with `do` set to `token:move`
 * @property {"auction" | "discard" | "declare" | "whist" | "play"} phase
 * @property {number[]} circle every seat, clockwise
 * @property {number} firstHand
 * @property {number | null} sittingOut the dealer of four
 * @property {number} turn the seat whose call or card is due
 * @property {number} actor who makes that move
 * @property {string} title the contract in words
 * @property {string | null} contract "7h", "6nt", "misere", "allpass"; during the auction, the standing bid
 * @property {number} multiplier
 * @property {string[]} notes what explains the deal: its factors, the lowest bid, how the talon is used
 * @property {{label: string, taken: number, needed: number}[]} goals tricks against tricks needed, for each side
 * @property {string} price of an all-pass, in words
 * @property {Card[]} talon the cards of it that the viewer has seen
 * @property {number} talonDown how many lie face down on the table
 * @property {Card[]} discard
 * @property {Trick | null} trick
 * @property {Trick | null} lastTrick
 * @property {number} tricksDone
 * @property {{move: string, label: string, ask?: string}[]} moves the viewer's legal ones, but for the discards
 * @property {boolean} discarding the viewer may discard any two of his cards, with "discard 7h 8h"
 * @property {string} whyNot why his other cards cannot be played now
 */

/**
 * The last finished deal. Its cards belong to no hand that is now held, and are left out once a card of the next is played.
 * @typedef {object} Result
 * @property {number} number
 * @property {string} review the address of its review, if it has one
 * @property {string} title
 * @property {string[]} lines
 * @property {Trick[]} tricks the last one or two
 * @property {string} ending why play was cut short, or nothing
 * @property {[number, Card[]][]} rest the cards laid open then, by seat
 */

/**
 * @typedef {object} Scene
 * @property {"scene"} type
 * @property {string} table
 * @property {number} version
 * @property {"lobby" | "playing" | "interval" | "finished" | "cancelled"} stage
 * @property {string} title the group's
 * @property {string} label tells it from the other tables of its chat, if there are any
 * @property {string} headline the rules in brief
 * @property {boolean} practice one deal off the sheet, so there is no pulka to show
 * @property {number | null} me null for a watcher
 * @property {number | null} shown the seat whose hand the viewer has been let to see
 * @property {Seat[]} seats the dummy's included
 * @property {Deal | null} deal
 * @property {Result | null} result
 * @property {Panel | null} main the lobby, a question between deals or the settlement, which takes the cloth's place
 * @property {string} prompt whose turn it is, and for what
 * @property {string} hint
 * @property {boolean} awaited whether the table waits for the viewer
 * @property {Block[]} notices votes, a break, a stand-in: each must be seen, and may want an answer
 * @property {Control[]} shortcuts what the viewer may well want now: look at his cards, offer, take back, skip
 * @property {{seat: number, text: string, at: number}[] | null} talk the latest; null where nobody is to talk to
 * @property {boolean} mayTalk
 */

export {};
