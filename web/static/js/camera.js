// What any screen may ask of the camera.
import { post } from "./server.js";

export const cameraIsOn = (camera) => !["none", "lost"].includes(camera.state);
export const pause = (camera) => post("/_/camera/pause", { paused: camera.state !== "paused" });
export const readNow = () => post("/_/camera/read");
