{% load static %}// Shows pushes. It handles no fetches, so a board never comes from a cache.
self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, url } = event.data.json();
  event.waitUntil(
    self.registration.showNotification(title, {
      body,
      data: url,
      tag: url, // News of a table replaces its older news,
      renotify: true, // and rings again.
      icon: "{% static 'notices/icon-192.png' %}",
      badge: "{% static 'notices/badge.png' %}",
    }),
  );
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(new URL(event.notification.data, location.origin).href));
});

async function show(url) {
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find((window) => window.url === url);
  return open ? open.focus() : clients.openWindow(url);
}
