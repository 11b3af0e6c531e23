<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes;

use APP\core\Application;
use APP\facades\Repo;
use APP\submission\Submission;
use Illuminate\Support\Facades\DB;
use PKP\db\DAORegistry;
use PKP\security\Role;
use PKP\user\User;

/** Which submissions one person may screen. It decides for the report, and for each source in it. */
final class Access
{
    public const EDITORS = [Role::ROLE_ID_SITE_ADMIN, Role::ROLE_ID_MANAGER, Role::ROLE_ID_SUB_EDITOR];

    /** @var list<int> */
    private readonly array $roles;

    public function __construct(private readonly Journal $journal, private readonly User $user)
    {
        $held = DAORegistry::getDAO('RoleDAO')->getByUserIdGroupedByContext($user->getId());
        $this->roles = array_keys(($held[$journal->id] ?? []) + ($held[(int) Application::SITE_CONTEXT_ID] ?? []));
    }

    /** OJS lets a manager, or an assigned editor, into a submission that they wrote or review. This does not. */
    public function allows(?Submission $submission): bool
    {
        if ((int) $submission?->getData('contextId') !== $this->journal->id) {
            return false;
        }
        $stages = Repo::user()->getAccessibleWorkflowStages(
            $this->user->getId(),
            $this->journal->id,
            $submission,
            $this->roles,
        );
        return array_intersect(self::EDITORS, array_merge(...array_values($stages))) &&
            !$this->reviews($submission) &&
            !(new People($this->journal))->isAuthor($this->user, $submission);
    }

    private function reviews(Submission $submission): bool
    {
        return DB::table('review_assignments')
            ->where(['submission_id' => $submission->getId(), 'reviewer_id' => $this->user->getId()])
            ->where(['declined' => 0, 'cancelled' => 0])
            ->exists();
    }
}
