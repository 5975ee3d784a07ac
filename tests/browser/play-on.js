// Takes the player's turns from inside the page, for tests that are not about the pressing. It takes
// one turn if there is one to take, or with `toTheEnd` all of them up to the hand's result.
async ({ pick, toTheEnd, patience }) => {
  const ready = (part) => [...document.querySelectorAll(`${part} [aria-disabled="false"]`)];
  const named = (name, buttons) => buttons.find((button) => button.textContent.trim() === name);
  const atResult = () => document.querySelector(".result")?.offsetHeight > 0;

  function takeTurn() {
    const offered = [...document.querySelectorAll(".actions button")];
    const cards = ready(".hand");
    const confirm = named("Play", offered) ?? named("Bury", offered);
    if (confirm && cards.length) {
      const unchosen = cards.filter((card) => card.ariaPressed !== "true");
      if (confirm === named("Bury", offered)) unchosen.reverse();
      for (const card of unchosen) if (confirm.ariaDisabled === "true") card.click();
      confirm.click();
    } else {
      const choices = ready(".actions");
      const choice =
        (pick && named("Pick", choices)) || named("Bury anyway", choices) || choices[0];
      if (!choice) return false;
      choice.click();
    }
    return true;
  }

  for (let movedAt = Date.now(); Date.now() < movedAt + patience; ) {
    if (atResult()) return;
    if (takeTurn()) {
      if (!toTheEnd) return;
      movedAt = Date.now();
    }
    await new Promise((resolve) => setTimeout(resolve, 8));
  }
  if (toTheEnd) throw new Error(`The hand stopped: ${document.querySelector(".now")?.textContent}`);
};
