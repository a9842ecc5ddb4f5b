// A browser runs no modules or workers from a folder, so this plain script says what to do.
if (location.protocol === "file:") document.documentElement.className = "unserved";
