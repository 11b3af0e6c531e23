<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold\classes;

use APP\submission\Submission;
use PKP\identity\Identity;
use PKP\security\Role;
use PKP\stageAssignment\StageAssignment;
use PKP\user\User;

/**
 * The ids by which the service knows people. OJS has no lasting record of an author, so each has up to three:
 * their account's number, and keyed hashes of their e-mail address and ORCID iD. The key stays on the site.
 */
final class People
{
    /** The most that the service takes for one document. */
    private const MOST_IDS = 500;

    public function __construct(private readonly Journal $journal) {}

    public static function account(int $userId): string
    {
        return "user-$userId";
    }

    public static function userId(string $account): int
    {
        return (int) substr($account, strlen('user-'));
    }

    /** @return list<string> */
    public function authorsOf(Submission $submission): array
    {
        return array_slice($this->allAuthorsOf($submission), 0, self::MOST_IDS);
    }

    public function digest(Submission $submission): string
    {
        return hash('sha256', implode(' ', $this->authorsOf($submission)));
    }

    public function isAuthor(User $user, Submission $submission): bool
    {
        return (bool) array_intersect(
            [self::account($user->getId()), ...$this->hashes($user)],
            $this->allAuthorsOf($submission),
        );
    }

    /** @return list<string> */
    private function allAuthorsOf(Submission $submission): array
    {
        $assigned = StageAssignment::withSubmissionIds([$submission->getId()])
            ->withRoleIds([Role::ROLE_ID_AUTHOR])
            ->get();
        $ids = $assigned->map(static fn (StageAssignment $one): string => self::account($one->userId))->sort()->all();
        foreach ($submission->getCurrentPublication()?->getData('authors') ?? [] as $author) {
            array_push($ids, ...$this->hashes($author));
        }
        return array_values(array_unique($ids));
    }

    /** @return list<string> */
    private function hashes(Identity $person): array
    {
        $marks = [(string) $person->getData('email'), basename((string) $person->getData('orcid'))];
        return array_map(
            fn (string $mark): string => substr(
                hash_hmac('sha256', mb_strtolower($mark), $this->journal->row->secret),
                0,
                32,
            ),
            array_values(array_filter(array_map(trim(...), $marks))),
        );
    }
}
