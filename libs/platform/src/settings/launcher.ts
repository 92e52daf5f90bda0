export const launcherSettings = {};
