<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes\work;

use APP\core\Application;
use APP\facades\Repo;
use APP\plugins\generic\retold\classes\Journal;
use APP\plugins\generic\retold\classes\Screening;

/** Works out what a change to a submission means for the service, and then sends that. */
final class ScreenJob extends SendJob
{
    public function __construct(int $contextId, public int $submissionId)
    {
        parent::__construct($contextId);
    }

    public function handle(): void
    {
        $context = Application::getContextDAO()->getById($this->contextId);
        if (!$context) {
            return;
        }
        $journal = Journal::open($context);
        $journal->documents()->retireDeleted($this->submissionId);
        if ($submission = Repo::submission()->get($this->submissionId)) {
            (new Screening($journal, $submission))->update();
        }
        // While the service is down, each job would hold up the site's queue until it timed out.
        if ($journal->row->error_code === null) {
            parent::handle();
        } else {
            self::queueFor($journal);
        }
    }
}
