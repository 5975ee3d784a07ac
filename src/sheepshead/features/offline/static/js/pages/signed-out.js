/** The server does not know this browser's cookie. That may be because its guest was erased. */
import { forgetIfErased } from "../offline/forgetting.js";

forgetIfErased().catch(() => {});
