// A server may want its API key before it creates a game or a room. The key is kept until the page is reloaded.

import { t } from "../i18n/translate.js";
import { askForSecret } from "../ui/dialogs.js";
import { send } from "../client/api.js";

let key = "";

export async function withApiKey(request) {
  for (;;) {
    try {
      return await send({ ...request, headers: { ...request.headers, ...(key && { "X-API-Key": key }) } });
    } catch (problem) {
      if (problem.code !== "api_key_required") throw problem;
      key = await askForSecret(key ? t("apiKey.wrong") : t("apiKey.needed"), t("apiKey.label"));
      if (!key) throw problem;
    }
  }
}
