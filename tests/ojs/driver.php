<?php

/**
 * Sets up on an installed site what the tests do not do through its pages or its API.
 * It takes the site's folder, and reads [action, arguments] as JSON.
 */

declare(strict_types=1);

use APP\core\Application;
use APP\facades\Repo;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Schema;
use PKP\cliTool\CommandLineTool;
use PKP\core\Core;
use PKP\core\Registry;
use PKP\db\DAORegistry;
use PKP\plugins\PluginHelper;
use PKP\security\Validation;
use PKP\userGroup\UserGroup;

require "$argv[1]/tools/bootstrap.php";

final class Driver extends CommandLineTool
{
    public function uninstall(): void
    {
        array_map(Schema::dropIfExists(...), ['retold_documents', 'retold_journals']);
        DB::table('versions')->where('product', 'retold')->delete();
        DB::table('plugin_settings')->where('plugin_name', 'retoldplugin')->delete();
        DB::table('jobs')->delete();
        $this->offerLanguages(0, ['en']);
    }

    public function install(string $archive): void
    {
        (new PluginHelper())->installPlugin($archive, basename($archive));
    }

    public function enable(int $journal, bool $enabled): void
    {
        DAORegistry::getDAO('PluginSettingsDAO')->updateSetting($journal, 'retoldplugin', 'enabled', $enabled, 'bool');
    }

    /** With a second section and a published issue. */
    public function addJournal(string $path, string $name): array
    {
        $admin = Repo::user()->get(1);
        Registry::set('user', $admin);
        $journal = Application::getContextDAO()->newDataObject();
        $journal->setAllData([
            'urlPath' => $path,
            'name' => ['en' => $name],
            'acronym' => ['en' => 'J'],
            'primaryLocale' => 'en',
            'supportedLocales' => ['en'],
            'enabled' => true,
            'contactName' => 'Office',
            'contactEmail' => 'office@example.org',
        ]);
        $id = app()
            ->get('context')
            ->add($journal, Application::get()->getRequest())
            ->getId();
        Repo::section()->add(
            Repo::section()->newDataObject([
                'contextId' => $id,
                'title' => ['en' => 'Book Reviews'],
                'abbrev' => ['en' => 'REV'],
            ]),
        );
        DB::table('sections')
            ->where('journal_id', $id)
            ->update(['abstracts_not_required' => 1]);
        $issue = [
            'journalId' => $id,
            'volume' => 1,
            'year' => 2021,
            'showVolume' => 1,
            'published' => 1,
            'datePublished' => '2021-03-01',
        ];
        return [
            'id' => $id,
            'issue' => Repo::issue()->add(Repo::issue()->newDataObject($issue)),
            'sections' => DB::table('sections')->where('journal_id', $id)->orderBy('section_id')->pluck('section_id'),
            'genres' => DB::table('genres')->where('context_id', $id)->pluck('genre_id', 'entry_key'),
        ];
    }

    /** @param list<array{string, string, list<string>}> $people Each is a user name, a full name and roles */
    public function addPeople(int $journal, string $password, array $people): array
    {
        $ids = [];
        foreach ($people as [$username, $name, $roles]) {
            $user = Repo::user()->newDataObject();
            [$given, $family] = explode(' ', $name);
            $user->setAllData([
                'userName' => $username,
                'email' => "$username@example.org",
                'givenName' => ['en' => $given],
                'familyName' => ['en' => $family],
            ]);
            $user->setPassword(Validation::encryptCredentials($username, $password));
            $user->setDateRegistered(Core::getCurrentDate());
            $ids[] = $id = Repo::user()->add($user);
            foreach ($roles as $role) {
                Repo::userGroup()->assignUserToGroup($id, $this->group($journal, $role), '2020-01-01');
            }
        }
        return $ids;
    }

    public function assign(int $journal, int $submission, int $user, string $role): void
    {
        Repo::stageAssignment()->build($submission, $this->group($journal, $role), $user);
    }

    public function addReviewer(int $submission, int $round, int $user): void
    {
        Repo::reviewAssignment()->add(
            Repo::reviewAssignment()->newDataObject([
                'submissionId' => $submission,
                'reviewerId' => $user,
                'reviewRoundId' => $round,
                'stageId' => WORKFLOW_STAGE_ID_EXTERNAL_REVIEW,
                'round' => 1,
                'dateAssigned' => Core::getCurrentDate(),
            ]),
        );
    }

    public function addGalleys(int $publication, array $files): void
    {
        foreach ($files as $file) {
            Repo::galley()->add(
                Repo::galley()->newDataObject([
                    'publicationId' => $publication,
                    'label' => 'Text',
                    'locale' => 'en',
                    'submissionFileId' => $file,
                ]),
            );
        }
    }

    /** As the decision to send a file for review does. */
    public function copyToReview(int $file, int $round): void
    {
        Repo::submissionFile()->copy(Repo::submissionFile()->get($file), 4, $round);
    }

    public function storedPath(int $file): string
    {
        return PKP\config\Config::getVar('files', 'files_dir') . '/' . app()->get('file')->get($file)->path;
    }

    /** Makes whatever was put off due. */
    public function passTime(): void
    {
        DB::table('jobs')->update(['available_at' => 0]);
        DB::table('retold_documents')->update(['due_at' => 0]);
    }

    /** Leaves the plugin as if it had just been switched on, in journals that have published nothing. */
    public function forget(array $journals): void
    {
        array_map(static fn (string $table) => DB::table($table)->delete(), [
            'retold_documents',
            'retold_journals',
            'jobs',
            'failed_jobs',
        ]);
        DB::table('submissions')
            ->whereIn('context_id', $journals)
            ->update(['status' => 4]);
        foreach ($journals as $journal) {
            $this->enable($journal, true);
            $this->offerLanguages($journal, ['en']);
        }
    }

    public function select(string $sql): array
    {
        return DB::select($sql);
    }

    public function offerLanguages(int $journal, array $locales): void
    {
        DB::table('site')->update(array_fill_keys(['installed_locales', 'supported_locales'], json_encode($locales)));
        DB::table('journal_settings')
            ->where(['journal_id' => $journal, 'setting_name' => 'supportedLocales'])
            ->update(['setting_value' => json_encode($locales)]);
    }

    public function setOrcid(int $publication, string $orcid): void
    {
        Repo::author()->edit(Repo::publication()->get($publication)->getData('authors')->first(), ['orcid' => $orcid]);
    }

    private function group(int $journal, string $role): int
    {
        $groups = UserGroup::withContextIds([
            $role === 'Site administrator' ? Application::SITE_CONTEXT_ID : $journal,
        ])->get();
        return $groups->first(
            static fn (UserGroup $group): bool => $group->contextId === null ||
                $group->getLocalizedData('name') === $role,
        )->id;
    }
}

[$action, $arguments] = json_decode(stream_get_contents(STDIN), true);
echo json_encode((new Driver())->$action(...$arguments));
