/** Saving a passkey, and opening one. */
/** @import { Keeping } from "#api" */
import { ask } from "../net/api.js";
import { openGames } from "./open-games.js";

const IP_ADDRESS = /^[\d.]+$|^\[/;

/** Why this browser cannot use passkeys here, or "" if it can. */
export function whyNoPasskeys() {
  if (!isSecureContext || IP_ADDRESS.test(location.hostname)) {
    return "Passkeys need a site with a name and HTTPS, and this address is not one.";
  }
  // It came with passkeys, in iOS 16. Before that, a key was lost with its phone.
  const hasThem = "isConditionalMediationAvailable" in (window.PublicKeyCredential ?? {});
  return hasThem ? "" : "This browser has no passkeys.";
}

/** @returns {Promise<Keeping>} */
export async function savePasskey() {
  const options = await ask("/api/me/passkeys/saving", {});
  const publicKey = {
    ...options,
    challenge: bytesOf(options.challenge),
    user: withId(options.user),
    excludeCredentials: options.excludeCredentials.map(withId),
  };
  const made = await navigator.credentials.create({ publicKey }).catch(({ name }) => {
    throw new Error(
      name === "InvalidStateError"
        ? "This device already has a passkey for your games."
        : "No passkey was saved. Try again, or make a private link.",
    );
  });
  const passkey = asJson(made, ["clientDataJSON", "attestationObject"]);
  return ask("/api/me/passkeys", { passkey, device: kindOfDevice() });
}

export async function openPasskey() {
  const options = await ask("/api/me/passkeys/opening", {});
  const publicKey = { ...options, challenge: bytesOf(options.challenge) };
  const signed = await navigator.credentials.get({ publicKey }).catch(() => {
    throw new Error("No passkey was opened. Try again, or use a code.");
  });
  const passkey = asJson(signed, ["clientDataJSON", "authenticatorData", "signature"]);
  await openGames({ passkey });
}

function kindOfDevice() {
  const [kind = ""] = navigator.userAgent.match(/iPhone|iPad|Android|Windows|CrOS|Mac/) ?? [];
  // An iPad says that it is a Mac.
  if (kind === "Mac" && navigator.maxTouchPoints > 1) return "iPad";
  return kind === "CrOS" ? "Chromebook" : kind;
}

/** Safari has its own `toJSON` only from 18.4. @type {(credential: any, parts: string[]) => Record<string, unknown>} */
function asJson({ id, type, response }, parts) {
  const encoded = parts.map((part) => [part, textOf(response[part])]);
  return { id, rawId: id, type, response: Object.fromEntries(encoded) };
}

const withId = (/** @type {{id: string}} */ named) => ({ ...named, id: bytesOf(named.id) });

/** @param {string} base64url */
function bytesOf(base64url) {
  const raw = atob(base64url.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(raw, (char) => char.charCodeAt(0));
}

/** @param {ArrayBuffer} bytes */
function textOf(bytes) {
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
