// The WebSocket client of every page. It exchanges JSON messages, detects a dead connection, and reconnects.

/**
 * @typedef {object} ConnectionHandlers
 * @property {(message: any) => unknown} onMessage May be async; the next message waits until it has finished.
 * @property {() => void} [onConnect] Called once per connection, after its first message has been handled.
 * @property {(reason: string) => void} onDisconnect Called after each lost connection or failed attempt. `reason` is
 *   the server's explanation, or empty.
 * @property {() => Promise<void>} [beforeConnect] Awaited before each attempt. If it throws, the attempt fails.
 * @typedef {object} ConnectionOptions
 * @property {boolean} [usesPing] False for a server that takes bare messages and sends no replies. `request` and
 *   `waitForSync` are then unavailable.
 * @property {boolean} [closesWhenHidden] Whether to disconnect while the page is hidden, as on a locked phone.
 * @typedef {object} Reply
 * @property {number | null} id
 * @property {"ok" | "rejected" | "stale" | "pending"} status
 * @property {string} error_message
 * @property {Record<string, string>} details
 */

const MIN_RECONNECT_DELAY_MS = 250;
const MAX_RECONNECT_DELAY_MS = 1000;
const PING = { type: "ping" };
const PING_INTERVAL_MS = 3000;
const RETRY_TIMEOUT_MS = 30000;

/** Thrown by `beforeConnect` to pass the server's explanation to `onDisconnect`. */
export class ConnectionRefusedError extends Error {}

/**
 * Create a client for the WebSocket at `path`. It connects when `start` is called.
 * @param {string} path
 * @param {ConnectionOptions} options
 */
export function createConnection(path, { usesPing = true, closesWhenHidden = false } = {}) {
  /** @type {WebSocket | null} */
  let currentSocket = null;
  /** @type {Map<number, (reply: Reply | null) => void>} */
  const resolversByMessageId = new Map();
  /** @type {Set<object>} */
  const unacknowledgedMessages = new Set();
  let lastMessageId = 0;
  let reconnectDelayMs = MIN_RECONNECT_DELAY_MS;
  /** @type {Promise<unknown>} */
  let messageQueue = Promise.resolve();

  /**
   * Send `message` and return true, or drop it if disconnected: a late press is worse than none.
   * @param {object} message
   * @param {number} [id] Asks for a reply with this ID. Without it, only a rejection gets a reply.
   */
  function send(message, id) {
    if (!currentSocket || currentSocket.readyState !== WebSocket.OPEN) return false;
    currentSocket.send(JSON.stringify(usesPing ? { id, body: message } : message));
    return true;
  }

  /**
   * Send `message`. Resolve to its reply once the page shows the outcome, or to null if the connection is lost first.
   * @type {(message: object) => Promise<Reply | null>}
   */
  function request(message) {
    const id = ++lastMessageId;
    return new Promise((resolve) => (send(message, id) ? resolversByMessageId.set(id, resolve) : resolve(null)));
  }

  /**
   * Resolve to true once the server has processed all sent messages and the page has handled the replies, or to false
   * if the connection is lost first.
   * @returns {Promise<boolean>}
   */
  async function waitForSync() {
    return (await request(PING)) !== null;
  }

  /**
   * Send `message`, and again after each reconnect until the server has processed it or RETRY_TIMEOUT_MS has passed.
   * @param {object} message
   */
  function sendWithRetry(message) {
    unacknowledgedMessages.add(message);
    setTimeout(() => unacknowledgedMessages.delete(message), RETRY_TIMEOUT_MS);
    sendUnacknowledged(message);
  }

  /** @param {object} message */
  async function sendUnacknowledged(message) {
    if (await request(message)) unacknowledgedMessages.delete(message);
  }

  /** @type {(id: number | null, reply: Reply | null) => void} */
  function resolveRequest(id, reply) {
    const resolve = id !== null && resolversByMessageId.get(id);
    if (resolve && resolversByMessageId.delete(id)) resolve(reply);
  }

  /**
   * Open one socket. When it closes, resolve to the server's reason.
   * @type {(handlers: ConnectionHandlers) => Promise<string>}
   */
  function runSocket({ onMessage, onConnect }) {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    currentSocket = socket;
    let [isResponsive, isConnected] = [true, false];

    /** @param {{replies?: Reply[]}} message */
    async function handleMessage(message) {
      if (socket.readyState !== WebSocket.OPEN) return;
      try {
        await onMessage(message);
      } finally {
        for (const reply of message.replies || []) resolveRequest(reply.id, reply);
        if (!isConnected && socket.readyState === WebSocket.OPEN) {
          [isConnected, reconnectDelayMs] = [true, MIN_RECONNECT_DELAY_MS];
          if (onConnect) onConnect();
        }
      }
    }

    return new Promise((resolve) => {
      const close = (reason = "") => {
        clearInterval(pingTimer);
        document.removeEventListener("visibilitychange", closeIfHidden);
        socket.onmessage = socket.onclose = null;
        socket.close();
        resolve(reason);
      };
      // Losing Wi-Fi does not close a socket, so a missing reply counts as a disconnect.
      const checkResponse = () => {
        if (!isResponsive) return close();
        isResponsive = false;
        request(PING);
      };
      const pingTimer = usesPing ? setInterval(checkResponse, PING_INTERVAL_MS) : undefined;
      const closeIfHidden = () => closesWhenHidden && document.hidden && close();
      document.addEventListener("visibilitychange", closeIfHidden);
      socket.onopen = () => unacknowledgedMessages.forEach(sendUnacknowledged);
      socket.onclose = (event) => close(event.reason);
      socket.onmessage = (event) => {
        isResponsive = true;
        messageQueue = messageQueue.then(() => handleMessage(JSON.parse(event.data))).catch(console.error);
      };
    });
  }

  /**
   * Connect, and reconnect for as long as the page is open.
   * @param {ConnectionHandlers} handlers
   */
  async function start(handlers) {
    for (;;) {
      let reason = "";
      try {
        if (closesWhenHidden) await waitUntilVisible();
        if (handlers.beforeConnect) await handlers.beforeConnect();
        reason = await runSocket(handlers);
      } catch (error) {
        if (error instanceof ConnectionRefusedError) reason = error.message;
      }
      for (const id of resolversByMessageId.keys()) resolveRequest(id, null);
      handlers.onDisconnect(reason);
      await new Promise((resolve) => setTimeout(resolve, reconnectDelayMs));
      reconnectDelayMs = Math.min(2 * reconnectDelayMs, MAX_RECONNECT_DELAY_MS);
    }
  }

  /** Replace the socket, so that the server reads this browser's cookies again. */
  function reconnect() {
    if (currentSocket) currentSocket.close();
  }

  return { start, send, request, sendWithRetry, waitForSync, reconnect };
}

async function waitUntilVisible() {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}
