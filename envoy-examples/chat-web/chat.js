import { createClient } from "rivetkit/client";

const $ = (id) => document.getElementById(id);
const report = (error) => ($("error").textContent = error?.message ?? "");

// What people type only ever goes through textContent, so it stays text.
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function show(message, me) {
  if ($(`m${message.id}`)) return;
  const item = Object.assign(document.createElement("li"), { id: `m${message.id}`, className: message.from === me ? "mine" : "" });
  const time = message.at.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  item.append(element("small", `${message.from} · ${time}`), element("p", message.text));
  // History can arrive after a newer event.
  const later = [...$("messages").children].find((other) => Number(other.id.slice(1)) > message.id);
  $("messages").insertBefore(item, later ?? null);
  $("messages").scrollTop = $("messages").scrollHeight;
}

function showStatus(online) {
  Object.assign($("status"), { textContent: online ? "Online" : "Connecting…", className: online ? "online" : "" });
}

async function join(name) {
  const { endpoint, namespace, roomId, token } = await (await fetch("/session")).json();
  const room = createClient({ endpoint, namespace, token, devtools: false }).chatRoom.getForId(roomId).connect({ name });
  const showMembers = (names) => ($("members").textContent = names.join(", "));
  showStatus(false);
  room.on("message", (message) => show(message, name));
  room.on("members", showMembers);
  room.onError(report);
  room.onClose(() => showStatus(false));
  // Events are lost while the socket is down, so each opening fetches what it may have missed.
  room.onOpen(() => {
    showStatus(true);
    report();
    room.members().then(showMembers, report);
    room.recent().then((messages) => messages.forEach((message) => show(message, name)), report);
  });

  const input = $("say").elements.text;
  $("join").hidden = true;
  $("say").hidden = false;
  input.focus();
  $("say").onsubmit = (event) => {
    event.preventDefault();
    const text = input.value;
    input.value = "";
    room.say(text).then(() => report(), (error) => {
      report(error);
      input.value ||= text;
    });
  };
}

$("join").onsubmit = (event) => {
  event.preventDefault();
  const name = $("join").elements.name.value.trim();
  if (name) join(name).catch(report);
};
