import { Route, Routes } from 'react-router';
import { ProfileList } from './profile-list.js';
import { ProfilePage } from './profile-page.js';

export default function ProfilesSection() {
  return (
    <Routes>
      <Route index element={<ProfileList />} />
      <Route path=":profileId" element={<ProfilePage view="content" />} />
      <Route path=":profileId/versions" element={<ProfilePage view="versions" />} />
    </Routes>
  );
}
