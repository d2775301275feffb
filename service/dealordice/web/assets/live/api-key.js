// A server may want its API key before it creates a game or a room. The key is kept until the page is reloaded.

import { askForSecret } from "../ui/dialogs.js";
import { send } from "./api.js";

let key = "";

export async function withApiKey(request) {
  for (;;) {
    try {
      return await send({ ...request, headers: { ...request.headers, ...(key && { "X-API-Key": key }) } });
    } catch (problem) {
      if (problem.code !== "api_key_required") throw problem;
      key = await askForSecret(key ? "That was not this server's API key." : "This server needs its API key.", "API key");
      if (!key) throw problem;
    }
  }
}
