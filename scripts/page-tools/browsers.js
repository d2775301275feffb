export const OLDEST_BROWSERS = ["ios_saf 15.4", "chrome 100"];
