// How the plugin's scripts talk to the site. The page has already set addresses, words and language.
(function (retold) {
	let working = false;

	retold.say = (key, params = {}) => retold.words[key].replace(/\{\$(\w+)\}/g, (_, name) => params[name]);

	/** Resolves to the answer, or rejects. */
	retold.ask = async (operation, query = {}, method = 'GET') => {
		const address = new URL(retold.addresses[operation]);
		Object.entries(query).forEach(([name, value]) => address.searchParams.set(name, value));
		const headers = {'X-Csrf-Token': pkp.currentUser.csrfToken};
		// OJS refuses by sending the browser on to another page.
		const response = await fetch(address, {method, headers, redirect: 'error'});
		return response.ok ? response.json() : Promise.reject(new Error(response.statusText));
	};

	/** On a site that has no cron, lets it send and poll. Nothing waits for this. */
	retold.work = async () => {
		if (retold.addresses.work && !working) {
			working = true;
			await retold.ask('work', {}, 'POST').catch(() => {});
			working = false;
		}
	};

	/** Calls `refresh` now and again, more often while `isBusy()`. Returns a function that stops it. */
	retold.watch = (refresh, isBusy) => {
		// Shorter shows a result sooner; longer asks less of the site.
		const TICK_MS = 3000;
		const IDLE_TICKS = 20;
		let ticks = 0;
		let waiting = false;
		const timer = setInterval(async () => {
			if (!document.hidden && !waiting && (++ticks % IDLE_TICKS === 0 || isBusy())) {
				retold.work();
				waiting = true;
				await refresh();
				waiting = false;
			}
		}, TICK_MS);
		return () => clearInterval(timer);
	};
})(pkp.retold);
