/** @import { Profile } from "#api" */
import { notebook } from "../lib/storage.js";
import { unsentSettings } from "../net/unsent-settings.js";

/** The settings as this browser last heard them, if it ever has. @returns {Profile} */
export const knownProfile = () => notebook("settings").read("profile") ?? { sound: true };

/** With those that wait for a signal. */
export const lessonsDone = () => [
  ...(knownProfile().lessons_done ?? []),
  ...unsentSettings().map(({ own }) => own.lesson_done),
];
