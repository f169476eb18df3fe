// The token is kept in localStorage, which unlike a cookie is not shared with the host's other ports.
const address = new URL(location);
const given = address.searchParams.get("token");
const isRefused = document.querySelector("form.gate") !== null;
if (given && !isRefused) localStorage.setItem("token", given);
const token = localStorage.getItem("token");

function withToken(href) {
  const url = new URL(href);
  url.searchParams.set("token", token);
  return url;
}

address.searchParams.delete("token");
history.replaceState(null, "", address);
if (isRefused && token && given === null) location.replace(withToken(address));
for (const type of ["click", "auxclick"]) {
  addEventListener(type, ({ target }) => {
    const link = target.closest('a[href]:not([href^="#"])');
    if (token && link?.origin === location.origin) link.href = withToken(link.href);
  });
}

const status = document.querySelector("#status");
const clock = new Intl.DateTimeFormat(undefined, {
  month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", second: "2-digit", hourCycle: "h23",
});

function localTimes(root) {
  for (const time of root.querySelectorAll("time")) time.textContent = clock.format(new Date(time.dateTime));
  return root;
}

// Keeps the open details and the focus, which it finds again by their ids, links and text.
function swap(old, fresh) {
  const nameOf = (node) => `${node.closest("[id]")?.id} ${node.getAttribute("href") ?? node.textContent}`;
  const find = (name) => [...fresh.querySelectorAll("a, summary, button")].find((n) => nameOf(n) === name);
  const opened = [...old.querySelectorAll("[open] > summary")].map(nameOf);
  const focused = old.contains(document.activeElement) && nameOf(document.activeElement);
  old.replaceWith(fresh);
  for (const name of opened) find(name)?.parentElement.setAttribute("open", "");
  if (focused) find(focused)?.focus({ preventScroll: true });
}

const parts = (root) => [...root.querySelectorAll("[data-live]")];
let shown = parts(document).map((part) => part.outerHTML);
let version = "";

async function update() {
  const response = await fetch(withToken(location.href), { cache: "no-store", headers: { "X-Shown-Version": version } });
  if (!response.ok) throw new Error(response.statusText);
  if (response.status === 204) return;
  const page = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
  const fresh = parts(page.content);
  const old = parts(document);
  if (fresh.map((part) => part.dataset.live).join() !== old.map((part) => part.dataset.live).join()) {
    return location.replace(withToken(location.href));
  }
  version = response.headers.get("X-Version");
  fresh.forEach((part, n) => {
    if (part.outerHTML === shown[n]) return;
    if (old[n].querySelector("select:focus, input:focus")) return (version = "");
    shown[n] = part.outerHTML;
    swap(old[n], localTimes(part));
  });
}

function showStatus(text) {
  status.className = text === "Live" ? "live" : "live lost";
  if (status.textContent !== text) status.textContent = text;
}

async function follow() {
  const began = Date.now();
  // An update would clear the selection.
  if (!getSelection().isCollapsed) showStatus("Paused while text is selected");
  else if (!document.hidden) showStatus(await update().then(() => "Live", () => "Not live"));
  setTimeout(follow, Math.max(1500, Date.now() - began));
}

// A choice made with a pointer applies at once. One made with keys waits for the button.
let isTyping = false;
addEventListener("keydown", () => (isTyping = true));
addEventListener("pointerdown", () => (isTyping = false));
addEventListener("change", ({ target }) => {
  if (!isTyping && target.matches("form.filters select")) target.form.requestSubmit();
});
// Back can restore a page with the choices that led away from it, which it does not apply.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.forms) form.reset();
});
addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
  if (token && !isRefused) formData.set("token", token);
});

localTimes(document);
if (shown.length) {
  status.hidden = false;
  setTimeout(follow, 1500);
}
