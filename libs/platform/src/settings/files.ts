export const fileSettings = {};
