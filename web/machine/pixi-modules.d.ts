// It is imported only for its effect, and comes with no types.
declare module "pixi.js/unsafe-eval";
