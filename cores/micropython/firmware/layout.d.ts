export const layout: {
  memoryBytes: number;
  framesStart: number;
  framesBytes: number;
  mode: Record<"running" | "unwinding" | "rewinding" | "throwing", number>;
  bytecodeCycles: number;
  loopCycles: number;
};
