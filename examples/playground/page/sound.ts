import { isPressed } from "./dom.ts";
import type { Panel } from "./session.ts";

/** Semitones above the root. Any of these sound well together. */
const PENTATONIC = [0, 2, 4, 7, 9, 12, 14, 16];

let audio: AudioContext | undefined;

/** Chimes, but only in a game that the visitor has started. */
export const sound: Panel = (session) => {
  let lastAt = -1;
  function chime(...semitones: number[]): void {
    if (session.players === 0 || !isPressed("sound")) return;
    audio ??= new AudioContext();
    const now = audio.currentTime;
    if (semitones.length === 1 && now < lastAt + 0.05) return;
    lastAt = now;
    for (const [index, semitone] of semitones.entries()) {
      const at = now + index * 0.08;
      const frequency = 392 * 2 ** (semitone / 12);
      const tone = new OscillatorNode(audio, { type: "triangle", frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(0.12, at).exponentialRampToValueAtTime(0.001, at + 0.3);
      tone.connect(volume).connect(audio.destination);
      tone.start(at);
      tone.stop(at + 0.3);
    }
  }
  const noteFor = (id: string): number =>
    PENTATONIC[(id.length + id.charCodeAt(id.length - 1)) % PENTATONIC.length];

  session.field.bus.on("bumper.hit", ({ bumperId }) => chime(noteFor(bumperId)));
  session.field.bus.on("goal.scored", ({ goalEntityId }) => chime(12 + noteFor(goalEntityId)));
  session.table.announcements$.subscribe(() => chime(0, 4, 7, 12));
};
