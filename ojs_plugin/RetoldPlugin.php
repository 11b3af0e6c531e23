<?php

declare(strict_types=1);

namespace APP\plugins\generic\retold;

use APP\core\Application;
use APP\plugins\generic\retold\classes\pages\Additions;
use APP\plugins\generic\retold\classes\Tables;
use APP\plugins\generic\retold\classes\Words;
use APP\plugins\generic\retold\classes\work\Observer;
use APP\plugins\generic\retold\classes\work\PollTask;
use PKP\linkAction\LinkAction;
use PKP\linkAction\request\RedirectAction;
use PKP\plugins\GenericPlugin;
use PKP\plugins\interfaces\HasTaskScheduler;
use PKP\scheduledTask\PKPScheduler;

require_once __DIR__ . '/client/autoload.php';

/** Screens manuscripts with a Retold service. It sends, polls, checks access and shows. */
class RetoldPlugin extends GenericPlugin implements HasTaskScheduler
{
    public function register($category, $path, $mainContextId = null): bool
    {
        if (!parent::register($category, $path, $mainContextId)) {
            return false;
        }
        Words::fallBackToEnglish();
        if (!Application::isUnderMaintenance()) {
            Observer::register();
            if ($this->getEnabled($mainContextId)) {
                (new Additions($this))->register();
            }
        }
        return true;
    }

    public function getDisplayName(): string
    {
        return Words::get('name');
    }

    public function getDescription(): string
    {
        return Words::get('description');
    }

    public function getInstallMigration(): Tables
    {
        return new Tables();
    }

    public function setEnabled($enabled): void
    {
        // OJS runs no migration for a plugin that was unpacked into its folder by hand.
        $this->getInstallMigration()->up();
        parent::setEnabled($enabled);
    }

    /** @return list<LinkAction> */
    public function getActions($request, $actionArgs): array
    {
        if (!$request->getContext() || !$this->getEnabled()) {
            return [];
        }
        $tab = $request
            ->getDispatcher()
            ->url($request, Application::ROUTE_PAGE, null, 'management', 'settings', ['workflow'], null, 'retold');
        return [new LinkAction('settings', new RedirectAction($tab), __('manager.plugins.settings'))];
    }

    public function registerSchedules(PKPScheduler $scheduler): void
    {
        // Each journal has a lease, so runs may overlap. The scheduler's own lock would last a day after a crash.
        $scheduler->addSchedule(new PollTask())->everyMinute()->name(PollTask::class);
    }
}
