// The page's one socket, named by an element with data-socket. It reconnects by itself.
// Each message becomes an event on the body: "nudge:ABOUT" for a nudge, else "live:TYPE".
// "live:send" sends its detail, and is cancelled if it cannot.
// After a gap, "nudge:missed" tells whatever fetches its own updates to fetch again.
(() => {
  const path = document.querySelector("[data-socket]")?.dataset.socket;
  if (!path) return;

  const HEARTBEAT = 30_000;
  const PATIENCE = 8_000;
  let socket, retry, silence;
  let failures = 0;

  const fire = (name, detail) => document.body.dispatchEvent(new CustomEvent(name, { detail }));

  function showConnected(connected) {
    const notice = document.getElementById("offline");
    if (notice) notice.hidden = connected;
  }

  function connect() {
    clearTimeout(retry);
    socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    socket.onopen = beat;
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      clearTimeout(silence);
      silence = null;
      if (failures) fire("nudge:missed");
      if (message.about === "missed") beat(); // The server itself was cut off for a while.
      failures = 0;
      showConnected(true);
      document.body.dataset.connected = "";
      fire(message.type === "nudge" ? `nudge:${message.about}` : `live:${message.type}`, message);
    };
  }

  function drop() {
    socket.onclose = socket.onmessage = socket.onopen = null;
    socket.close();
    socket = null;
    clearTimeout(silence);
    silence = null;
    delete document.body.dataset.connected;
    if (failures) showConnected(false); // One quick retry passes in silence.
    retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 5_000) * (1 + Math.random() / 2));
  }

  function beat() {
    if (!socket) return connect();
    if (socket.readyState !== WebSocket.OPEN) return;
    const heartbeat = {};
    fire("live:heartbeat", heartbeat); // A board adds what it shows.
    socket.send(JSON.stringify(heartbeat));
    silence ??= setTimeout(drop, PATIENCE);
  }

  setInterval(beat, HEARTBEAT);
  document.body.addEventListener("live:beat", beat);
  document.body.addEventListener("live:send", (event) => {
    if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(event.detail));
    else event.preventDefault();
  });
  addEventListener("online", beat);
  addEventListener("offline", () => {
    if (socket) drop();
    showConnected(false);
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    beat();
    fire("nudge:missed");
  });
  addEventListener("DOMContentLoaded", connect);
})();
