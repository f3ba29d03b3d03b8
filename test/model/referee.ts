// The promises of the rules, stated from outside: it reads events, positions and props, and knows
// nothing of states or of the index.
import { expect } from "vitest";
import { BALLS, BUMPERS } from "./games.ts";

const ROUNDING = 1e-6;

/** How far a ball is from a bumper's axis, and how far along it. */
function offset(ball, bumper, plane) {
  const apart = (name) => ball["xyz".indexOf(name)] - bumper["xyz".indexOf(name)];
  const across = ["x", "y", "z"].find((name) => !plane.includes(name));
  return { radial: Math.hypot(apart(plane[0]), apart(plane[1])), along: Math.abs(apart(across)) };
}

export class Referee {
  /** What it saw, so that a test can tell that the games were eventful. */
  static tally = { goals: 0, repeatGoals: 0, hits: 0, requestsMet: 0 };
  /** Where the step under way found each ball and bumper. */
  sampled = new Map();
  /** By "goal ball": when that ball may score there again. */
  readyAt = new Map();
  /** Each "bumper ball" that has hit, and has not been seen clear since. */
  held = new Set();
  /** By ball: the position of the latest request that has not been met. */
  requests = new Map();
  /** The event that must come next, because the one before has earned it. */
  owed = [];

  watch(field) {
    this.field = field;
    this.resetScores();
    const handlers = {
      "goal.scored": (goal) => this.onGoal(goal),
      "bumper.hit": (hit) => this.onHit(hit),
      "score.add": (credit) => this.onCredit(credit),
      "goal.score.added": (credit) => this.onCredit(credit),
      "score.resetRequest": () => this.resetScores(),
      "goal.reset": ({ entityId }) => this.forget(this.readyAt, entityId),
      "goal.ball.reset": () => {},
      "ballReset.request": (request) => this.onRequest(request),
      "ballReset.performed": (reset) => this.onReset(reset),
      "match.reset": () => {
        this.resetScores();
        this.readyAt.clear();
        this.requests.clear();
      },
    };
    for (const [type, handle] of Object.entries(handlers)) {
      field.bus.on(type, (payload) => {
        const due = this.owed.pop();
        if (due) expect({ type, points: payload.points }).toEqual(due);
        handle(payload);
        this.lookForReleases();
      });
    }
  }

  around = ([name, id], act) => {
    if (name === "step") {
      const present = [...BALLS, ...BUMPERS].filter((each) => this.field.has(each));
      this.sampled = new Map(present.map((each) => [each, this.field.position(each)]));
    }
    this.lookForReleases();
    if (name === "remove" || name === "add") {
      for (const pairs of [this.held, this.readyAt, this.requests]) this.forget(pairs, id);
    }
    act();
    if (id === "Board" && name !== "tune") this.resetScores();
    this.lookForReleases();
  };

  forget(pairs, id) {
    for (const key of pairs.keys()) if (!id || key.split(" ").includes(id)) pairs.delete(key);
  }

  resetScores() {
    this.scores = this.field.has("Board") ? this.field.props("Board", "Score").scores : {};
  }

  onCredit({ ownerEntity, points }) {
    if (!ownerEntity || !this.field.has("Board")) return;
    const { defaultPoints, minScore, maxScore } = this.field.props("Board", "Score");
    const sum = (this.scores[ownerEntity] ?? 0) + (points ?? defaultPoints);
    this.scores[ownerEntity] = Math.max(minScore ?? -Infinity, Math.min(maxScore ?? Infinity, sum));
    expect(this.field.scores()).toEqual(this.scores);
  }

  onGoal({ goalEntityId, triggerEntityId, points }) {
    if (!goalEntityId) return;
    const { time } = this.field;
    const key = `${goalEntityId} ${triggerEntityId}`;
    const { cooldown, enabled } = this.field.props(goalEntityId, "Goal");
    expect(enabled).toBe(true);
    expect(time, "a goal within the cooldown").toBeGreaterThan(
      (this.readyAt.get(key) ?? 0) - 2 * ROUNDING,
    );
    Referee.tally[this.readyAt.has(key) ? "repeatGoals" : "goals"]++;
    this.readyAt.set(key, time + cooldown);
    this.owed.push({ type: "goal.score.added", points });
  }

  onHit({ bumperId, ballId, points, position }) {
    const key = `${bumperId} ${ballId}`;
    const { plane, hitRadius, height, enabled } = this.field.props(bumperId, "Bumper");
    const { radial, along } = offset(position, this.sampled.get(bumperId), plane);
    expect(enabled).toBe(true);
    expect(radial, "a hit from afar").toBeLessThan(hitRadius + ROUNDING);
    expect(along, "a hit from above").toBeLessThan((height ?? Infinity) / 2 + ROUNDING);
    expect([...this.held], "a hit without a release").not.toContain(key);
    this.held.add(key);
    this.owed.push({ type: "score.add", points });
    Referee.tally.hits++;
  }

  lookForReleases() {
    const places = (id) => [this.field.position(id), this.sampled.get(id)].filter(Boolean);
    for (const key of this.held) {
      const [bumperId, ballId] = key.split(" ");
      const { plane, hitRadius, releaseRadius, height } = this.field.props(bumperId, "Bumper");
      const isClear = ({ radial, along }) =>
        (radial >= releaseRadius && radial > hitRadius) || along > (height ?? Infinity) / 2;
      const balls = places(ballId).filter((place) => place.every(Number.isFinite));
      const offsets = balls.flatMap((at) =>
        places(bumperId).map((from) => offset(at, from, plane)),
      );
      if (offsets.some(isClear)) this.held.delete(key);
    }
  }

  /** The balls that have a BallReset. */
  resettable() {
    const { entities } = this.field.scene();
    return BALLS.filter((id) => entities[id]?.components.BallReset);
  }

  onRequest({ entityId, position }) {
    for (const id of this.resettable())
      if (!entityId || id === entityId) this.requests.set(id, position);
  }

  onReset({ entityId, reason, position }) {
    // This one may report a respawn that a Goal made before the request came.
    if (reason === "goal") return;
    expect(reason === "request", "a request goes first, and none is invented").toBe(
      this.requests.has(entityId),
    );
    if (reason !== "request") return;
    const { defaultPosition } = this.field.props(entityId, "BallReset");
    expect(position).toEqual(this.requests.get(entityId) ?? defaultPosition);
    expect(this.field.position(entityId)).toEqual(position);
    this.requests.delete(entityId);
    Referee.tally.requestsMet++;
  }
}
