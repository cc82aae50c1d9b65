// A turn runs from t = 0 to t = 1. These are its beats, as [start, end].
export const MOVE = [0, 0.3];
export const STRIKE = [0.22, 0.46];
export const IMPACT = [0.46, 0.68];
export const THROW = [0.52, 0.76];
export const DRAIN = [0.46, 0.85];
export const AFTERMATH = [0.46, 1];
export const BLINK_AT = 0.2;

export const clamp = (value, low = 0, high = 1) => Math.min(high, Math.max(low, value));
export const during = (t, [start, end]) => t >= start && t < end;
export const progress = (t, [start, end]) => clamp((t - start) / (end - start));
export const easeOut = (p) => 1 - (1 - p) ** 2;
export const mix = (from, to, p) => from + (to - from) * p;
export const mixPoint = (from, to, p) => [mix(from[0], to[0], p), mix(from[1], to[1], p)];
