// Tells the server this browser's time zone: a visitor sees times in it, and a new player starts with it.
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax`;
