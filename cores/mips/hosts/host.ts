export const HOST_NAMES = ["console", "tetris", "bitmap", "terminal", "lab"] as const;
export type HostName = (typeof HOST_NAMES)[number];
