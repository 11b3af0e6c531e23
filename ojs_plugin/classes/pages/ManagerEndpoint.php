<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\pages;

use APP\core\Request;
use APP\plugins\generic\retold\classes\BackIssues;
use APP\plugins\generic\retold\classes\Journal;
use APP\plugins\generic\retold\classes\Words;
use APP\plugins\generic\retold\classes\work\Connection;
use APP\plugins\generic\retold\classes\work\SendJob;
use PKP\security\authorization\CanAccessSettingsPolicy;
use PKP\security\Role;
use Retold\Client\ServiceError;

/** What the settings tab asks for. No answer holds the key. */
final class ManagerEndpoint extends Endpoint
{
    public const PAGE = 'retoldSettings';
    public const OPERATIONS = ['form', 'save', 'test', 'status', 'addSources', 'settleHere'];
    protected const ROLES = [Role::ROLE_ID_SITE_ADMIN, Role::ROLE_ID_MANAGER];

    public function authorize($request, &$args, $roleAssignments): bool
    {
        $this->addPolicy(new CanAccessSettingsPolicy());
        return parent::authorize($request, $args, $roleAssignments);
    }

    public function form(array $args, Request $request): string
    {
        return $this->json((new SettingsForm($this->journal($request)))->getConfig());
    }

    public function save(array $args, Request $request): string
    {
        if (!$this->isGenuinePost($request)) {
            return $this->refusal();
        }
        $journal = $this->journal($request);
        $entry = new SettingsEntry($journal, $_POST);
        if ($faults = $entry->faults()) {
            return $this->json($faults, 400);
        }
        $entry->store();
        SendJob::queueFor($journal);
        return $this->json(['key' => '']);
    }

    public function test(array $args, Request $request): string
    {
        if (!$this->isGenuinePost($request)) {
            return $this->refusal();
        }
        $journal = $this->journal($request);
        try {
            $info = (new Connection($journal))->test();
        } catch (ServiceError $error) {
            $journal->noteError($error);
            return $this->json(['works' => false, 'message' => $journal->trouble()]);
        }
        $journal->noteError(null);
        $verdict = !$info['accepting'] ? 'test.full' : ($info['worker'] ? 'test.works' : 'test.noWorker');
        $message = Words::get($verdict, ['version' => $info['version'], 'tenant' => $info['tenant']]);
        return $this->json(['works' => $verdict === 'test.works', 'message' => $message]);
    }

    public function status(array $args, Request $request): string
    {
        return $this->standing($this->journal($request));
    }

    public function addSources(array $args, Request $request): string
    {
        $journal = $this->journal($request);
        if (!$this->isGenuinePost($request) || !$journal->isConfigured()) {
            return $this->refusal();
        }
        (new BackIssues($journal))->start();
        SendJob::queueFor($journal);
        return $this->standing($journal);
    }

    public function settleHere(array $args, Request $request): string
    {
        if (!$this->isGenuinePost($request)) {
            return $this->refusal();
        }
        $journal = $this->journal($request);
        $journal->settleHere();
        SendJob::queueFor($journal);
        return $this->standing($journal);
    }

    private function standing(Journal $journal): string
    {
        return $this->json([
            'configured' => $journal->isConfigured(),
            'moved' => $journal->obstacle()?->reason === 'moved',
            'trouble' => $journal->trouble(),
            'unsent' => $journal->documents()->all()->whereNotNull('errand')->count(),
            'sources' => (new BackIssues($journal))->progress(),
        ]);
    }
}
