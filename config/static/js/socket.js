// A socket that comes back by itself, whatever closed it.

// The server's heartbeat is every 4 seconds. A socket can be dead and still look open.
const SILENCE_MS = 12_000;
const LONGEST_WAIT_MS = 15_000;

export function keepOpen({ address, onOpen, onFrame, onClose, isWanted }) {
  let socket = null;
  let timer;
  let failures = 0;

  function expectFrame() {
    clearTimeout(timer);
    timer = setTimeout(drop, SILENCE_MS);
  }

  function connect() {
    if (!isWanted()) return;
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + address());
    socket.onopen = onOpen;
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      failures = 0;
      expectFrame();
      onFrame(data);
    };
    expectFrame();
  }

  function close() {
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    socket = null;
  }

  function reopen() {
    if (socket) close();
    connect();
  }

  function drop(event) {
    if (!socket) return;
    close();
    // Jitter spreads out a crowd that all lost the server at the same instant.
    const wait = Math.min(LONGEST_WAIT_MS, 1000 * 2 ** failures++) * (0.3 + 0.7 * Math.random());
    clearTimeout(timer);
    timer = setTimeout(connect, wait);
    onClose(event?.code);
  }

  const hurry = () => socket || document.hidden || connect();
  addEventListener("online", hurry);
  addEventListener("offline", () => drop());
  document.addEventListener("visibilitychange", hurry);
  connect();
  return { reopen };
}
