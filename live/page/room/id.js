/** The room's id, which its server puts in every page. Anywhere else there is none, and nothing is sent. */
export const roomId = () => document.querySelector('meta[name="cardlab-room"]')?.getAttribute("content") ?? "";
