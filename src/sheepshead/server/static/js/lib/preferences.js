/** The player's settings, as every page uses them. */
/** @import { Profile, TableView } from "#api" */
import { sound } from "../table/sound.js";

/** @type {Partial<Profile>} */
let chosen = {};

/** @param {Profile} profile */
export function prefer(profile) {
  chosen = profile;
  const { classList } = document.documentElement;
  classList.toggle("large-cards", profile.large_cards);
  classList.toggle("four-colours", profile.four_colours);
  classList.toggle("card-points", profile.show_card_points);
  sound.on = profile.sound;
}

export const ownFace = () => (chosen.face === "sheep" ? undefined : chosen.face);

export const talkIsMuted = () => Boolean(chosen.mute_talk);

/** "Mute the others" mutes them too. @param {TableView} view */
export const regularsTalk = (view) => chosen.regulars_talk && !(view.friends && chosen.mute_talk);

export const oneTapPlays = () => Boolean(chosen.one_tap);

export const forcedCardsPlay = () => Boolean(chosen.play_forced_cards);

export const pace = () => chosen.pace ?? "normal";

/** The counts that the player asked to have kept. Null if none. @param {TableView} view */
export function aidsLine(view) {
  const { phase, seat, hands_out, leaster, trump_out } = view;
  const [ours, theirs] = view.known_points;
  if (!chosen.show_trump_out && !chosen.show_side_points) return null;
  if (phase !== "play" || seat === null || hands_out) return "";
  const taken = view.tricks.reduce((sum, trick) => sum + trick.points, view.buried_points);
  const unsure = taken > ours + theirs ? `, unsure ${taken - ours - theirs}` : "";
  const sides = `Your side ${ours}, theirs ${theirs}${unsure}`;
  const points = leaster ? `You have ${ours} points` : sides;
  return [chosen.show_trump_out && `${trump_out} trump out`, chosen.show_side_points && points]
    .filter(Boolean)
    .join(" · ");
}
