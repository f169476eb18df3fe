// Requests to the server, with its token if it has one.
const main = document.querySelector("main");
const hasToken = document.documentElement.dataset.access === "token";
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"(:)?/g;
let showPage;

function start(show) {
  showPage = () => (hasToken && !sessionStorage.token ? main.replaceChildren(tokenForm()) : show());
  showPage();
}

// With a body, it is a POST.
async function request(path, body) {
  // A header carries bytes, and the server compares those of UTF-8.
  const token = String.fromCharCode(...new TextEncoder().encode(sessionStorage.token ?? ""));
  const headers = hasToken ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(path, { headers, body, method: body ? "POST" : "GET" });
  if (response.status === 401) {
    delete sessionStorage.token;
    main.replaceChildren(tokenForm("That is not this server’s token."));
  }
  const text = await response.text();
  return Object.assign(JSON.parse(text), { [inOrder]: () => withPrefixedKeys(text) });
}

// JavaScript moves a key such as "2024" to the front of its object. With a prefix, it stays in place.
const inOrder = Symbol();
const withPrefixedKeys = (text) => JSON.parse(text.replace(JSON_STRING, (s, key) => (key ? `"_${s.slice(1)}` : s)));
const columnsOf = (reply) => Object.keys(reply[inOrder]()._rows[0] ?? {}).map((name) => name.slice(1));
const indented = (reply) =>
  JSON.stringify(reply[inOrder](), null, 2).replace(JSON_STRING, (s, key) => (key ? `"${s.slice(2)}` : s));

function unlessRefused(reply) {
  if (reply.error) throw new Error(reply.error.message);
  return reply;
}

const read = async (path, body) => unlessRefused(await request(path, body));

function tokenForm(complaint) {
  const input = element("input", { type: "password", required: true, autocomplete: "off" });
  const form = element(
    "form",
    { className: "gate card padded stack" },
    element("h1", {}, "This server has a token"),
    quiet("Enter its ", code("MOCKIVERSE_TOKEN"), ". It is kept in this tab only."),
    complaint ? problem(complaint) : "",
    element("label", {}, "Token", input),
    element("button", { className: "primary" }, "Open"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    sessionStorage.token = input.value.trim();
    showPage();
  });
  requestAnimationFrame(() => input.focus());
  return form;
}

const shellWord = (text) => `'${text.replaceAll("'", "'\\''")}'`;
// The token itself is never shown, so that the page can be shared or pictured.
const SHELL_HEADER = '"Authorization: Bearer $MOCKIVERSE_TOKEN"';
const absolute = (path) => new URL(path, location).href;
const curl = (path, body) =>
  `curl -s ${hasToken ? `-H ${SHELL_HEADER} ` : ""}${shellWord(absolute(path))}${body ? ` -d ${shellWord(body)}` : ""}`;

function snippet(text) {
  const shown = element("pre", {}, text);
  const button = element("button", { type: "button", ariaLive: "polite" }, "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(shown.textContent);
      button.textContent = "Copied";
    } catch {
      // A page from another machine over plain HTTP has no clipboard.
      getSelection().selectAllChildren(shown);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  return box("snippet", shown, button);
}
