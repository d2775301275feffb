// @ts-check
// A server may want its API key before it creates a game or a room. The key is kept until this tab is closed.
/** @import { Request } from "../client/api.js" */
import { send, server } from "../client/api.js";
import { ownerToken } from "../client/owner.js";
import { asProblem } from "../client/problems.js";
import { t } from "../i18n/translate.js";
import { askForSecret } from "../ui/dialogs.js";

const SAVED = `dealordice ${server} key`;

let key = "";
try {
  key = sessionStorage.getItem(SAVED) ?? "";
  addEventListener("pagehide", () => key && sessionStorage.setItem(SAVED, key));
} catch {
  // Without storage, it lasts until a reload.
}

/**
 * The owner's token stands in for the key.
 * @param {Request} request
 */
export async function withApiKey(request) {
  for (;;) {
    try {
      return await send({
        ...request,
        token: ownerToken() ?? request.token,
        headers: { ...request.headers, ...(key && { "X-API-Key": key }) },
      });
    } catch (error) {
      if (asProblem(error).code !== "api_key_required") throw error;
      key = await askForSecret(key ? t("apiKey.wrong") : t("apiKey.needed"), t("apiKey.label"));
      if (!key) throw error;
    }
  }
}
