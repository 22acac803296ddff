// What any screen may ask of the camera.
import { post } from "./server.js";

export const cameraIsOn = (/** @type {Camera} */ camera) => !["none", "lost"].includes(camera.state);
export const pause = (/** @type {Camera} */ camera) =>
  post("/_/camera/pause", { paused: camera.state !== "paused" });
export const chooseCamera = (name) => post("/_/camera/choose", { name });
export const readNow = () => post("/_/camera/read");
