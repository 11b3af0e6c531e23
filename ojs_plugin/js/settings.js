// The settings tab: the state of the connection, the published articles, and the form.
(function (retold) {
	const {onScopeDispose, reactive} = pkp.modules.vue;
	const {say, ask} = retold;

	pkp.registry.registerComponent('RetoldSettings', {
		setup() {
			const view = reactive({form: null, status: null, verdict: null, testing: false, clicked: false});
			const failed = () => (view.verdict = {works: false, message: say('requestFailed')});
			const loadForm = () => ask('form').then((form) => (view.form = form), failed);
			const refresh = () => ask('status').then((status) => (view.status = status), failed);

			async function test() {
				Object.assign(view, {verdict: null, testing: true});
				await ask('test', {}, 'POST').then((verdict) => (view.verdict = verdict), failed);
				view.testing = false;
				await refresh();
			}

			/** The form is fetched again for the methods that the service turned out to offer. Edits in it are kept. */
			async function saved() {
				// To where the verdict on the connection appears.
				scrollTo({top: 0});
				await test();
				retold.work();
				const fresh = await ask('form').catch(failed);
				fresh.fields?.forEach(({name, options, description}) =>
					Object.assign(view.form.fields.find((field) => field.name === name) ?? {}, {description}, options && {options}),
				);
			}

			async function addSources() {
				await ask('addSources', {}, 'POST').then((status) => Object.assign(view, {status, clicked: true}), failed);
				retold.work();
			}

			async function settleHere() {
				await ask('settleHere', {}, 'POST').catch(failed);
				await test();
				retold.work();
			}

			loadForm();
			refresh();
			onScopeDispose(retold.watch(refresh, () => view.status?.sources.running || view.status?.unsent));
			return {view, say, test, saved, addSources, settleHere, set: (_, changes) => Object.assign(view.form, changes)};
		},
		template: `
			<div class="retoldSettings">
				<section>
					<h2>{{ say('status') }}</h2>
					<div role="status">
						<p v-if="view.testing">{{ say('test.running') }}</p>
						<pkp-notification v-else-if="view.status?.trouble" type="warning">{{ view.status.trouble }}</pkp-notification>
						<pkp-notification v-else-if="view.verdict" :type="view.verdict.works ? 'success' : 'warning'">{{ view.verdict.message }}</pkp-notification>
					</div>
					<p v-if="view.status?.unsent">{{ say('status.unsent', {count: view.status.unsent}) }}</p>
					<pkp-button v-if="view.status?.moved" @click="settleHere">{{ say('settleHere') }}</pkp-button>
					<pkp-button v-else :is-disabled="view.testing || !view.status?.configured" @click="test">{{ say('test') }}</pkp-button>
				</section>
				<section v-if="view.status">
					<h2>{{ say('sources') }}</h2>
					<p>{{ say('sources.help') }}</p>
					<progress :value="view.status.sources.added" :max="view.status.sources.published || 1" aria-labelledby="retoldProgress"></progress>
					<p id="retoldProgress" role="status">
						{{ say('sources.progress', view.status.sources) }}
						<template v-if="view.status.sources.running">{{ say('sources.running') }}</template>
						<template v-else-if="view.clicked && view.status.sources.added < view.status.sources.published">{{ say('sources.missing') }}</template>
					</p>
					<ul v-if="view.status.sources.failures.length">
						<li v-for="failure in view.status.sources.failures" :key="failure">{{ failure }}</li>
					</ul>
					<pkp-button :is-disabled="!view.status.configured" @click="addSources">{{ say('sources.add') }}</pkp-button>
				</section>
				<pkp-form v-if="view.form" v-bind="view.form" autocomplete="off" @set="set" @success="saved" />
			</div>`,
	});
})(pkp.retold);
