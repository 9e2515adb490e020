// Turns push on and off for this browser, on the notice settings page.
(() => {
  const card = document.getElementById("push");
  const problem = document.getElementById("push-problem");
  const { key, worker, on, off, csrf } = card.dataset;

  function show(state) {
    for (const part of card.querySelectorAll("[data-when]")) {
      part.hidden = !part.dataset.when.split(" ").includes(state);
    }
  }

  async function subscription() {
    const registration = await navigator.serviceWorker.getRegistration();
    return registration?.pushManager.getSubscription();
  }

  async function post(url, fields) {
    const body = new URLSearchParams(fields);
    const response = await fetch(url, { method: "POST", headers: { "X-CSRFToken": csrf }, body });
    if (response.status === 400) throw new Error(Object.values(await response.json()).join(" "));
    if (response.status !== 204) throw new Error(problem.dataset.reload);
  }

  async function turnOn() {
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return permission === "denied" ? "blocked" : "off";
    await navigator.serviceWorker.register(worker);
    const { pushManager } = await navigator.serviceWorker.ready;
    await (await subscription())?.unsubscribe(); // One left from before may be dead, or for another key.
    const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    const { endpoint, keys } = made.toJSON();
    await post(on, { endpoint, ...keys });
    return "on";
  }

  async function turnOff() {
    await post(off);
    await (await subscription())?.unsubscribe();
    return "off";
  }

  async function currentState() {
    if (!isSecureContext) return "insecure";
    if (!("PushManager" in window && "serviceWorker" in navigator)) return "unsupported";
    if (Notification.permission === "denied") return "blocked";
    if (!("registered" in card.dataset)) return "stopped" in card.dataset ? "stopped" : "off";
    const held = await subscription();
    return held?.endpoint === card.dataset.registered && keyOf(held) === key ? "on" : "stopped";
  }

  // The site's key that a subscription was made for, in URL-safe base64.
  function keyOf({ options }) {
    const base64 = btoa(String.fromCharCode(...new Uint8Array(options.applicationServerKey)));
    return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  }

  for (const [id, change] of [["push-on", turnOn], ["push-off", turnOff]]) {
    const button = document.getElementById(id);
    button.addEventListener("click", async () => {
      button.disabled = problem.hidden = true;
      try {
        show(await change());
      } catch (error) {
        problem.textContent = `${problem.dataset.failed} ${error.message}`;
        problem.hidden = false;
      }
      button.disabled = false;
    });
  }

  currentState().then(show);
})();
