// Where the page's players stand, in the form that a link has. Only the browser knows it.

export const playerSteps = () =>
  [...(window.shapestringsPlayers ?? [])]
    .filter(([, player]) => player.root.isConnected)
    .map(([key, player]) => [key, ...player.position()].join("."))
    .join("_");
