// The socket to the server: finds out when it is dead, opens another, and repeats the commands left unanswered.

/** @import {Reply, Request} from "./protocol.js" */

const PING_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 4_000;
const RETRY_MS = [100, 400, 1_000, 2_000, 3_000];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Request>} */
  #unanswered = new Map();
  #listener;
  #failures = 0;
  #ended = false;
  #retry = 0;
  #deadline = 0;

  /** @param {{greeting(): Request[], receive(reply: Reply): void, lost(): void}} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.send({ type: "ping" }), PING_EVERY_MS);
    window.addEventListener("online", () => this.check());
    window.addEventListener("offline", () => this.#drop());
  }

  /** Connects now if there is no socket, and otherwise makes sure that it is alive. */
  check() {
    if (this.#socket) this.send({ type: "ping" });
    else if (!this.#ended) this.#open();
  }

  /** A request with an id is kept until it is answered. Any other is dropped if there is no connection.
   * @param {Request} request */
  send(request) {
    if ("id" in request) this.#unanswered.set(request.id, request);
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(request));
    if ("id" in request || request.type === "ping") this.#expectAnswer();
  }

  /** Silence first draws a ping, since a slow command is no dead socket. @param {number} [pings] */
  #expectAnswer(pings = 1) {
    this.#deadline ||= setTimeout(() => {
      this.#deadline = 0;
      if (!pings) return this.#drop();
      if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ type: "ping" }));
      this.#expectAnswer(pings - 1);
    }, ANSWER_WITHIN_MS / 2);
  }

  #heard() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  #open() {
    clearTimeout(this.#retry);
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    // A handshake takes several round trips, so a slow network gets longer for it.
    this.#deadline = setTimeout(() => this.#drop(), 3 * ANSWER_WITHIN_MS);
    socket.onopen = () => {
      for (const request of [...this.#listener.greeting(), ...this.#unanswered.values()]) this.send(request);
    };
    socket.onclose = () => this.#drop();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
  }

  /** @param {Reply} reply */
  #receive(reply) {
    this.#heard();
    if (reply.type === "pong") this.#failures = 0;
    if (reply.type === "done") this.#unanswered.delete(reply.id);
    if (reply.type === "fatal") this.#ended = true;
    this.#listener.receive(reply);
  }

  #drop() {
    const socket = this.#socket;
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    this.#socket = null;
    this.#heard();
    if (this.#ended) return;
    // The jitter keeps a restarted server from meeting all its pages at once.
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)] * (0.5 + Math.random() / 2);
    this.#retry = setTimeout(() => this.#open(), wait);
    this.#listener.lost();
  }
}
