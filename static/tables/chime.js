// Two soft notes when my turn comes or a live game calls, unless I have switched them off.
(() => {
  let audio;
  // Browsers allow sound only after a touch, and a phone suspends it again whenever the page is put away.
  const resume = () => audio.state !== "running" && audio.resume().catch(() => {});
  for (const touch of ["pointerup", "keydown"]) {
    document.addEventListener(touch, () => {
      audio ??= new AudioContext();
      resume();
    });
  }

  function chime() {
    const wanted = document.getElementById("chime")?.checked ?? document.querySelector("[data-chime]");
    if (!audio || !wanted) return;
    resume();
    [659, 988].forEach((frequency, index) => {
      const start = audio.currentTime + 0.13 * index;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio, { gain: 0 });
      volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.6);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.6);
    });
  }

  for (const name of ["board:my-turn", "table:call"]) document.addEventListener(name, chime);
})();
