// Adds a column of scores to the workflow's lists of files, and a panel with the report.
(function (retold) {
	const {computed, onScopeDispose, reactive, ref, watch} = pkp.modules.vue;
	const {say} = retold;
	const MENU = 'retold';
	const LISTS = ['SUBMISSION_FILES', 'EDITOR_REVIEW_FILES', 'WORKFLOW_REVIEW_REVISIONS'];
	const percent = new Intl.NumberFormat(retold.language, {style: 'percent'});
	const isPending = (file) => ['waiting', 'queued', 'checking'].includes(file.state);

	/** The open submission. `files` stays null for one that the site refuses, and then nothing is added. */
	const view = reactive({submissionId: null, files: null, trouble: null, failure: null, chosen: null, reading: false});
	let showPanel;
	let asked = 0;

	async function load(operation = 'files', query = {}, method = 'GET') {
		const turn = ++asked;
		try {
			const answer = await retold.ask(operation, {submissionId: view.submissionId, ...query}, method);
			if (turn === asked) Object.assign(view, answer, {failure: null});
		} catch (error) {
			if (turn === asked) view.failure = say('requestFailed');
		}
	}

	async function check(file) {
		await load('check', {fileId: file.id}, 'POST');
		retold.work();
	}

	function read(file) {
		view.chosen = file.id;
		showPanel();
	}

	/** As in the report, a little is never shown as nothing. */
	const scoreOf = ({score}) => (score > 0 && score < 0.005 ? `<${percent.format(0.01)}` : percent.format(score));

	pkp.registry.registerComponent('RetoldBadge', {
		props: {file: Object},
		setup: () => ({say, scoreOf}),
		template: `
			<span class="retoldBadge" :class="'retoldBadge--' + (file.level || file.state)">
				<template v-if="file.level"><b>{{ scoreOf(file) }}</b> {{ say('level.' + file.level) }}</template>
				<template v-else>{{ say('state.' + file.state) }}</template>
			</span>`,
	});

	pkp.registry.registerComponent('RetoldCell', {
		props: {file: Object},
		setup: (props) => ({read, own: computed(() => view.files?.find((file) => file.id === props.file.fileId))}),
		template: `
			<pkp-table-cell no-wrap>
				<button v-if="own" type="button" class="retoldCell" @click="read(own)"><retold-badge :file="own" /></button>
			</pkp-table-cell>`,
	});

	pkp.registry.registerComponent('RetoldPanel', {
		setup() {
			view.reading = true;
			onScopeDispose(() => (view.reading = false));
			const reported = computed(() => view.files.filter((file) => file.report));
			const shown = computed(() =>
				view.chosen === null ? reported.value[reported.value.length - 1] : reported.value.find((file) => file.id === view.chosen),
			);
			const checkWord = (file) => ({done: 'checkAgain', failed: 'tryAgain', waiting: 'tryAgain'})[file.state] || 'check';
			const mayCheck = (file) => file.checkable && (!isPending(file) || (file.state === 'waiting' && file.cause));

			/** The report's links lead to other submissions, which must not open inside its frame. */
			function redirectLinks({target: frame}) {
				frame.contentDocument.querySelectorAll('a[href^="http"]').forEach((link) => (link.target = '_blank'));
			}

			return {view, say, shown, read, check, checkWord, mayCheck, redirectLinks};
		},
		template: `
			<div class="retoldPanel">
				<pkp-notification v-if="view.failure || view.trouble" type="warning" role="alert">{{ view.failure || view.trouble }}</pkp-notification>
				<p v-if="!view.files.length">{{ say('noFiles') }}</p>
				<pkp-table v-else :aria-label="say('name')">
					<pkp-table-header>
						<pkp-table-column v-for="word in ['file', 'stage', 'result', 'actions']" :key="word">{{ say(word) }}</pkp-table-column>
					</pkp-table-header>
					<pkp-table-body>
						<pkp-table-row v-for="file in view.files" :key="file.id">
							<pkp-table-cell is-row-header><bdi>{{ file.name }}</bdi></pkp-table-cell>
							<pkp-table-cell>{{ file.stage }}</pkp-table-cell>
							<pkp-table-cell>
								<div aria-live="polite">
									<retold-badge :file="file" />
									<p v-if="file.cause" class="retoldCause">{{ file.cause }}</p>
								</div>
							</pkp-table-cell>
							<pkp-table-cell>
								<div class="retoldActions">
									<pkp-button v-if="file.report && file !== shown" @click="read(file)">{{ say('openReport') }}</pkp-button>
									<pkp-button v-if="file.report" element="a" :href="file.report" target="_blank">{{ say('fullPage') }}</pkp-button>
									<pkp-button v-if="file.report" element="a" :href="file.report + '&format=pdf'">{{ say('pdf') }}</pkp-button>
									<pkp-button v-if="mayCheck(file)" @click="check(file)">{{ say(checkWord(file)) }}</pkp-button>
								</div>
							</pkp-table-cell>
						</pkp-table-row>
					</pkp-table-body>
				</pkp-table>
				<iframe v-if="shown" :key="shown.id" :src="shown.report" :title="say('report.title', {file: shown.name})" @load="redirectLinks"></iframe>
			</div>`,
	});

	pkp.registry.storeExtend('workflow', ({store}) => {
		// The menu is read from the address before the site has said whether this entry exists.
		const linked = ref(new URLSearchParams(location.search).get('workflowMenuKey') === MENU);
		Object.assign(view, {submissionId: store.submissionId, files: null, trouble: null, failure: null, chosen: null});
		showPanel = () => store.navigateToMenu(MENU);
		load();
		onScopeDispose(retold.watch(load, () => !!view.files && (view.reading || view.files.some(isPending))));
		// OJS fetches the submission again after each upload, deletion or decision.
		watch(() => store.submission, (_, before) => before && load());
		watch(() => linked.value && store.submission && view.files, (ready) => {
			if (ready) {
				linked.value = false;
				showPanel();
			}
		}, {flush: 'post'});

		const entry = {key: MENU, label: say('name'), state: {primaryMenuItem: MENU, title: say('name')}};
		store.extender.extendFn('getMenuItems', (items) =>
			items.map((item) => (item.key === 'workflow' && view.files ? {...item, items: [...item.items, entry]} : item)),
		);
		store.extender.extendFn('getPrimaryItems', (items, {selectedMenuState}) =>
			selectedMenuState.primaryMenuItem === MENU ? [{component: 'RetoldPanel', props: {}}] : items,
		);
	});

	LISTS.forEach((list) =>
		pkp.registry.storeExtend(`fileManager_${list}`, ({store}) =>
			store.extender.extendFn('getColumns', (columns) => {
				const column = {header: say('name'), component: 'RetoldCell', props: {}};
				return view.files?.length ? [...columns.slice(0, -1), column, ...columns.slice(-1)] : columns;
			}),
		),
	);

	addEventListener('load', retold.work);
})(pkp.retold);
